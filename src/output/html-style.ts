/** Colour never stands alone: a target is bold too, and an argument has its role's name beside it. */
export const STYLE = `
:root { color-scheme: light dark; --page: #fff; --ink: #1c2024; --faint: #5a626c; --rule: #dde1e6;
  --frame: #0b57b8; --core: #ffe7ad; --other: #dff0e4; --error: #b3261e }
@media (prefers-color-scheme: dark) {
  :root { --page: #14171a; --ink: #e8eaed; --faint: #a6aeb8; --rule: #32383f;
    --frame: #8dbcff; --core: #54400f; --other: #1f4030; --error: #ff9d94 }
}
body { max-width: 62rem; margin: 0 auto; padding: 1.5rem 1rem; background: var(--page); color: var(--ink);
  font: 1rem/1.75 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 1.4rem }
h2 { margin: 2rem 0 0; font-size: 1rem }
p { margin: 0 }
section { padding: .8rem 0; border-top: 1px solid var(--rule); content-visibility: auto; contain-intrinsic-size: auto 10rem }
section > p { font-size: 1.15rem }
dl { display: grid; grid-template-columns: 16rem 1fr; gap: .3rem 1rem; margin: .5rem 0 0 }
@media (max-width: 40rem) { dl { grid-template-columns: 1fr } dd { padding-left: 1rem } }
dd { margin: 0 }
dt, b { color: var(--frame) }
small, .note { color: var(--faint); font-size: .85rem }
mark { padding: .12em .3em; border-radius: .3em; background: var(--other); color: var(--ink);
  -webkit-box-decoration-break: clone; box-decoration-break: clone; print-color-adjust: exact }
mark.core { background: var(--core) }
mark small { color: inherit; font-size: .7rem; font-weight: 600; white-space: nowrap }
.meaning { font-size: .85rem; font-style: italic }
.unreal { display: block; color: var(--error); font-size: .85rem }
.entities { margin: 0; padding: .8rem 0; border-top: 1px solid var(--rule); list-style: none }
.error { color: var(--error) }
`;
