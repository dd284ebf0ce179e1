import { expect, test } from "vitest";
import { type Caller, JobQueue } from "../../src/runtime/job-queue.js";

/** Each job is its own weight in tenths. */
function groupsOf(ways: number, ...calls: [Caller, jobs: number[], retries?: number[]][]) {
  const queue = new JobQueue<number, never>((job) => job / 10);
  for (const [caller, jobs, retries = []] of calls)
    queue.add(caller, { jobs, next: retries.length, retries, retried: new Set(), accept() {}, fail() {} });
  const groups: number[][] = [];
  while (queue.first) groups.push(queue.takeGroup(ways).map(({ task, index }) => task.jobs[index]!));
  return groups;
}

const filling = () => ({ fillsGroups: true });

test("a group weighs at most 1, and a heavier job goes alone", () => {
  expect(groupsOf(1, [filling(), [5, 5, 4, 20, 1, 1]])).toEqual([[5, 5], [4], [20], [1, 1]]);
});

test("groups shrink towards the end, so that the workers finish together", () => {
  const sizes = groupsOf(2, [filling(), Array(12).fill(1)]).map(({ length }) => length);
  expect(sizes).toEqual([6, 3, 2, 1]);
});

test("a caller that shares has one job in a group", () => {
  expect(groupsOf(1, [{}, [1, 1, 1]], [{}, [2]], [{}, [3, 3]])).toEqual([[1, 2, 3], [1, 3], [1]]);
});

test("a job that is tried again goes alone", () => {
  expect(groupsOf(1, [filling(), [1, 1]], [filling(), [2, 3], [0]])).toEqual([[1], [2], [1, 3]]);
});
