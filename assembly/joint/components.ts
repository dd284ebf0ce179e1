import { rootOf } from "../union-find";
import { allocate, filled, Vector } from "../vector";
import { Choice } from "./choice";
import { Problem, UNTYPED } from "./problem";

/**
 * A partition of the targets into groups that must be solved together. A group's name is the index of its
 * first target.
 */
@unmanaged
export class Components {
  /** [targets]: whether the group of that name still has to be solved. */
  unsolved: Vector<bool>;
  private problem: Problem;
  /** [targets]: a union-find forest. */
  private parents: Vector<i32>;
  /** Scratch: typed candidates and their targets. */
  private typed: Vector<i32>;
  private owners: Vector<i32>;

  constructor(problem: Problem) {
    const candidateCount = problem.firstCandidate(problem.targetCount);
    this.unsolved = filled<bool>(problem.targetCount, false);
    this.problem = problem;
    this.parents = allocate<i32>(problem.targetCount);
    this.typed = allocate<i32>(candidateCount);
    this.owners = allocate<i32>(candidateCount);
    for (let target = 0; target < problem.targetCount; target++) this.parents[target] = target;
  }

  nameOf(target: i32): i32 {
    return rootOf(this.parents, target);
  }

  /** Writes a group's targets and returns their number. */
  list(name: i32, members: Vector<i32>): i32 {
    let count = 0;
    for (let target = name; target < this.problem.targetCount; target++) {
      if (this.nameOf(target) === name) members[count++] = target;
    }
    return count;
  }

  /**
   * Merges the groups whose chosen candidates clash in entity type. With no choice, it considers all
   * candidates. It returns whether any groups were merged.
   */
  joinClashing(choice: Choice | null): bool {
    const problem = this.problem;
    let joined = false;
    let count = 0;
    for (let target = 0; target < problem.targetCount; target++) {
      const earlier = count;
      const first = choice
        ? problem.frame(choice.frames[target]).firstCandidate
        : problem.firstCandidate(target);
      const end = choice
        ? problem.frame(choice.frames[target]).endCandidate
        : problem.firstCandidate(target + 1);
      for (let c = first; c < end; c++) {
        const candidate = problem.candidate(c);
        if (candidate.entityType === UNTYPED || (choice && choice.solution.values[c] === 0)) continue;
        for (let i = 0; i < earlier; i++) {
          if (problem.clash(candidate, problem.candidate(this.typed[i])) && this.join(this.owners[i], target))
            joined = true;
        }
        this.typed[count] = c;
        this.owners[count++] = target;
      }
    }
    return joined;
  }

  private join(one: i32, other: i32): bool {
    const first = min(this.nameOf(one), this.nameOf(other));
    const second = max(this.nameOf(one), this.nameOf(other));
    if (first === second) return false;
    this.parents[second] = first;
    this.unsolved[first] = true;
    this.unsolved[second] = false;
    return true;
  }
}
