import type { KeynessQuery } from "../../api/queries.generated.js";
import { number, rounded } from "../../ui/format.js";
import { useWidth } from "../../ui/use-width.js";
import { RatioAxis, RatioMark, ratioScaleOf, ratioWording } from "../charts/ratio-plot.js";
import { CountLink } from "../parts/count-link.js";
import { type Comparison, groupWording, itemWording, type Side } from "./comparison.js";

type Item = KeynessQuery["corpus"]["keyness"]["nodes"][number];

/** The usual level for q. */
const LEVEL = 0.05;

/** A count is flagged if it is at least this large and one document gives most of it. */
const FLAGGED_COUNT = 5;

export const isSure = ({ q }: Item) => q < LEVEL;

/** A row for each item: its count in each group, and the ratio of its rates with that ratio's interval. */
export function DifferenceTable({ comparison, items }: { comparison: Comparison; items: Item[] }) {
  const [ref, width] = useWidth();
  const scale = ratioScaleOf(items, width);
  const names = { a: groupWording(comparison.a), b: groupWording(comparison.b) };
  const rate = (item: Item, side: Side) => {
    const { count, perMillionWords, largestDocumentShare } = item[side];
    const label = `${itemWording(comparison.subject, item.item)} in ${names[side]}: ${number(count)}`;
    return (
      <td data-side={side}>
        {count === 0 ? (
          <span className="pick">0</span>
        ) : (
          <CountLink to={{ item: item.item, side }} label={label}>
            {number(count)}
          </CountLink>
        )}
        {count > 0 && <small>{rounded(perMillionWords ?? 0)}/M</small>}
        {count >= FLAGGED_COUNT && (largestDocumentShare ?? 0) > 0.5 && <small>mostly one document</small>}
      </td>
    );
  };
  return (
    <table className="differences">
      <thead>
        <tr>
          <th scope="col">Item</th>
          <th scope="col" data-side="a">
            {names.a}
          </th>
          <th scope="col" className="ratio">
            <div ref={ref}>
              <p>
                <span>← more in {names.a}</span> <span>more in {names.b} →</span>
              </p>
              <RatioAxis scale={scale} width={width} />
            </div>
          </th>
          <th scope="col" data-side="b">
            {names.b}
          </th>
          <th scope="col">q</th>
        </tr>
      </thead>
      <tbody>
        {items.map((item) => (
          <tr key={item.item} data-sure={isSure(item)}>
            <th scope="row">
              <bdi>{itemWording(comparison.subject, item.item)}</bdi>
            </th>
            {rate(item, "a")}
            <td className="ratio" data-side={item.logRatio >= 0 ? "a" : "b"}>
              <RatioMark {...{ scale, width }} ratio={item} label={ratioWording(item, names)} />
            </td>
            {rate(item, "b")}
            <td className="q">{item.q < 0.001 ? "< 0.001" : item.q.toFixed(item.q < 0.1 ? 3 : 2)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
