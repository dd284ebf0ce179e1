// Pointing at a name lights up its entity's mentions, wherever they are on the page. Selecting it keeps them lit.
import { createContext, type ReactNode, use, useMemo, useState } from "react";
import { changeRoute } from "../route.js";
import type { Entity } from "./document.js";

interface Mentions {
  /** Empty until the whole text has been parsed. */
  entities: readonly Entity[];
  /** Places in `entities`. */
  lit: number | undefined;
  selected: number | undefined;
  point(entity: number | undefined): void;
}

const MentionsContext = createContext<Mentions>(null!);

export const useMentions = () => use(MentionsContext);

export function MentionsProvider({
  entities,
  selected,
  children,
}: Pick<Mentions, "entities" | "selected"> & { children: ReactNode }) {
  const [pointed, point] = useState<number>();
  const value = useMemo(
    () => ({ entities, selected, lit: pointed ?? selected, point }),
    [entities, selected, pointed],
  );
  return <MentionsContext value={value}>{children}</MentionsContext>;
}

export function Name({ entity, children }: { entity: number; children: ReactNode }) {
  const { lit, selected, point } = useMentions();
  const toggle = () => {
    changeRoute({ entity: selected === entity ? undefined : String(entity) });
    point(undefined);
  };
  return (
    <button
      type="button"
      className="name"
      data-lit={lit === entity}
      aria-pressed={selected === entity}
      onPointerEnter={() => point(entity)}
      onPointerLeave={() => point(undefined)}
      onFocus={() => point(entity)}
      onBlur={() => point(undefined)}
      onClick={toggle}
    >
      {children}
    </button>
  );
}
