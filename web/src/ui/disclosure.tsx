import type { ReactNode } from "react";
import { useNote } from "../route.js";

/** A `details` element that Back and a reload find as it was left. `name` must be unique on the page. */
export function Disclosure({ name, children }: { name: string; children: ReactNode }) {
  const [isOpen = false, setOpen] = useNote<boolean>(`open ${name}`);
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      {children}
    </details>
  );
}
