import "./notice.css";
import type { ReactNode } from "react";

/** A message in the place of a result that is empty or has failed. */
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
