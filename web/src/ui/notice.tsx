import "./notice.css";
import type { ReactNode } from "react";

/** What stands in the place of a result: there is none, or it failed. */
export function Notice({
  title,
  failed,
  children,
}: {
  title: string;
  failed?: boolean;
  children?: ReactNode;
}) {
  return (
    <div className={failed ? "notice failed" : "notice"} role={failed ? "alert" : "status"}>
      <strong>{title}</strong>
      <div>{children}</div>
    </div>
  );
}
