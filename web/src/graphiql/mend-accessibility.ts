/** GraphiQL has no settings for these, so they are mended in the page whenever it changes. */
export function mendAccessibility(root: HTMLElement): void {
  const all = (selector: string) => root.querySelectorAll<HTMLElement>(selector);
  function mend(): void {
    for (const input of all(".CodeMirror textarea:not([aria-label])"))
      input.ariaLabel = input.closest("[aria-label]")?.ariaLabel ?? "Editor";
    for (const scroller of all('.CodeMirror-scroll[tabindex="-1"]')) scroller.tabIndex = 0;
    // A screen reader does not show the buttons inside a tab, so the tabs become a plain list.
    for (const tab of all(".graphiql-tab[aria-selected]")) {
      tab.ariaCurrent = tab.ariaSelected;
      tab.ariaSelected = null;
    }
    for (const part of all("[role=tablist], [role=tab], [role=tabpanel]"))
      part.role = part.role === "tabpanel" ? "main" : null;
  }
  new MutationObserver(mend).observe(root, {
    subtree: true,
    childList: true,
    attributeFilter: ["aria-selected"],
  });
}
