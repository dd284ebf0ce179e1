import "./filters.css";
import { type ReactNode, useState } from "react";
import { useNote } from "../../route.js";
import { useSelection } from "../selection.js";
import { ActiveFilters, type Wording } from "./active-filters.js";
import { FieldFilter } from "./field-filter.js";
import { FilterGroup } from "./filter.js";
import { HappenedFilter } from "./happened.js";

interface Props {
  /** The page's own filters, which stand above those of the documents. */
  filters?: ReactNode;
  /** Words those of their settings that are in force. */
  wording?: Wording;
  /** Whether what the page counts can be filtered by `happened`. */
  hasEvents?: boolean;
  children: ReactNode;
}

/** Lays out a page beside its filters, and under the list of those in force. */
export function Filtered({ filters, wording, hasEvents = false, children }: Props) {
  const { fields } = useSelection();
  const [isWide] = useState(() => matchMedia("(width >= 900px)").matches);
  const [isOpen = isWide, setOpen] = useNote<boolean>("open filters");
  const hasFilters = Boolean(filters) || hasEvents || fields.length > 0;
  return (
    <div className="corpus">
      {hasFilters && (
        <details
          className="card filters"
          open={isOpen}
          onToggle={({ currentTarget }) => currentTarget.open !== isOpen && setOpen(currentTarget.open)}
        >
          <summary>Filters</summary>
          {filters}
          {hasEvents && (
            <div className="filter-group">
              <HappenedFilter />
            </div>
          )}
          {fields.length > 0 && (
            <FilterGroup title="Documents">
              {fields.map((field) => (
                <FieldFilter key={field.name} field={field} />
              ))}
            </FilterGroup>
          )}
        </details>
      )}
      <div className="stack">
        <ActiveFilters wording={wording} hasEvents={hasEvents} />
        {children}
      </div>
    </div>
  );
}
