import type { MouseEvent, ReactNode } from "react";
import { Notice } from "../../ui/notice.js";
import { linkInPlace, settingOf, withSettings } from "../question.js";
import { useSelection } from "../selection.js";
import { followTo } from "./follow.js";

export interface PageInfo {
  hasNextPage: boolean;
  endCursor?: string | null;
}

interface Props {
  /** The setting that holds the list's cursor. */
  cursor: string;
  page: { nodes: unknown[]; pageInfo?: PageInfo };
  /** What to show if the whole list is empty. */
  empty: ReactNode;
  children: ReactNode;
}

/** One page of a list, with links to others. A later page may have become empty, and still leads back. */
export function Paged({ cursor, page: { nodes, pageInfo }, empty, children }: Props) {
  const { question } = useSelection();
  const after = settingOf(question, cursor);
  const next = pageInfo?.hasNextPage && pageInfo.endCursor;
  const linkTo = (place: string) => ({
    href: linkInPlace(withSettings(question, { [cursor]: place })),
    onClick(event: MouseEvent<HTMLAnchorElement>) {
      const title = event.currentTarget.closest("section")!.querySelector<HTMLElement>("h2, h3");
      followTo(event, () => title);
    },
  });
  return (
    <>
      {nodes.length > 0 ? children : after ? <Notice title="This page is past the end of the list" /> : empty}
      {(after || next) && (
        <div className="card-foot chips">
          {after && <a {...linkTo("")}>First page</a>}
          {next && <a {...linkTo(next)}>Next page</a>}
        </div>
      )}
    </>
  );
}
