// Checks the tables of src/decode/packed-problems.ts, and turns one problem after another into the records of
// problem.ts. It says only that something is wrong, and src/decode/packed-faults.ts then finds out what.
import { allocate, filled, Vector } from "../vector";
import { areCandidates, areRoles, areScores, MAX_ROLES, packSpans } from "./packed-cells";
import { Candidate, endOf, Frame, Problem, startOf } from "./problem";

/** As in src/decode/limits.ts. */
const MAX_CANDIDATES: u32 = 8192;

/** The columns of `candidates`. */
enum Column {
  Role,
  Core,
  EntityType,
  SpanCount,
  Count,
}

/** Integers are read as unsigned, so one comparison refuses those that are negative or too great. */
@unmanaged
export class PackedReader {
  /** The problem that was read last. A candidate's `index` is its row of the whole table. */
  problem: Problem;
  private frameScores: Vector<f64>;
  private candidateScores: Vector<f64>;
  private problems: Vector<u32>;
  private targets: Vector<u32>;
  private frames: Vector<u32>;
  private candidates: Vector<u32>;
  private spans: Vector<u32>;
  private excludes: Vector<u32>;
  /** The next row of each table. */
  private targetRow: u32 = 0;
  private frameRow: u32 = 0;
  private candidateRow: u32 = 0;
  private pairRow: u32 = 0;
  /** The records of all problems' candidates. */
  private records: Candidate;
  /** [candidate rows + 1]: how many of the rows before it have a record. */
  private keptBefore: Vector<i32>;
  /** [candidate rows + 1]: the latest row that another, before this one, may contradict on whether a role is core. */
  private contradicted: Vector<i32>;

  /** The tables follow each other from `input`, in the order of the fields above. The other arguments count rows. */
  constructor(
    input: Vector<f64>,
    public problemRows: u32,
    public targetRows: u32,
    private frameRows: u32,
    public candidateRows: u32,
    private spanRows: u32,
    private pairRows: u32,
  ) {
    const problems = changetype<Vector<u32>>(input.from(frameRows + candidateRows));
    const frames = problems.from(problemRows + targetRows);
    const spans = frames.from(2 * frameRows + Column.Count * candidateRows);
    this.frameScores = input;
    this.candidateScores = input.from(frameRows);
    this.problems = problems;
    this.targets = problems.from(problemRows);
    this.frames = frames;
    this.candidates = frames.from(2 * frameRows);
    this.spans = spans;
    this.excludes = spans.from(2 * spanRows);
    const records = heap.alloc(candidateRows * offsetof<Candidate>());
    this.records = changetype<Candidate>(records);
    this.keptBefore = allocate<i32>(candidateRows + 1);
    this.contradicted = allocate<i32>(candidateRows + 1);
    this.problem = new Problem(
      0,
      allocate<i32>(targetRows + 1),
      heap.alloc(frameRows * offsetof<Frame>()),
      records,
      allocate<i32>(2 * pairRows),
      allocate<u32>(spanRows),
    );
  }

  /**
   * Checks the cells that stand by themselves, and reads the spans and candidates of all the problems. Candidates that
   * score `floor` or less are left out. Call it before `read`.
   */
  start(floor: f64): bool {
    return (
      areScores(this.frameScores, this.frameRows + this.candidateRows) &&
      areCandidates(this.candidates, this.candidateRows) &&
      areRoles(this.excludes, 2 * this.pairRows) &&
      packSpans(this.spans, this.spanRows, this.problem.pieces) &&
      this.readCandidates(floor)
    );
  }

  /** Whether the problems read so far have used every row. */
  get isAtEnd(): bool {
    return (
      this.targetRow === this.targetRows &&
      this.frameRow === this.frameRows &&
      this.candidateRow === this.candidateRows &&
      this.pairRow === this.pairRows
    );
  }

  /** Reads the next problem, and returns false if it is malformed. */
  read(row: i32): bool {
    const problem = this.problem;
    const targetCount = this.problems[row];
    if (targetCount > this.targetRows - this.targetRow) return false;
    const targets = this.targets.from(this.targetRow);
    const room = this.frameRows - this.frameRow;
    let frameCount: u32 = 0;
    problem.firstFrame[0] = 0;
    for (let target: u32 = 0; target < targetCount; target++) {
      if (targets[target] - 1 >= room - frameCount) return false;
      frameCount += targets[target];
      problem.firstFrame[target + 1] = frameCount;
    }
    problem.targetCount = targetCount;
    this.targetRow += targetCount;
    return this.readFrames(frameCount);
  }

  @inline
  private readFrames(count: u32): bool {
    const keptBefore = this.keptBefore;
    const cells = this.frames.from(2 * this.frameRow);
    const scores = this.frameScores.from(this.frameRow);
    let row = this.candidateRow;
    const base = keptBefore[row];
    let kept = 0;
    let pairs = 0;
    this.problem.candidates = changetype<usize>(this.records) + usize(base) * offsetof<Candidate>();
    for (let f: u32 = 0; f < count; f++) {
      const frame = this.problem.frame(f);
      const candidateCount = cells[2 * f];
      const end = row + candidateCount;
      if (candidateCount > MAX_CANDIDATES || end > this.candidateRows) return false;
      if (this.contradicted[end] >= i32(row) && !this.agreeOnCoreRoles(row, candidateCount)) return false;
      row = end;
      frame.score = scores[f];
      frame.firstCandidate = kept;
      kept = keptBefore[end] - base;
      frame.endCandidate = kept;
      frame.firstPair = pairs;
      if (cells[2 * f + 1] > 0) pairs = this.readPairs(cells[2 * f + 1], pairs);
      if (pairs < 0) return false;
      frame.endPair = pairs;
    }
    this.frameRow += count;
    this.candidateRow = row;
    return true;
  }

  /** One loop for the whole table is much faster than one for each frame, since most frames have few candidates. */
  private readCandidates(floor: f64): bool {
    const scores = this.candidateScores;
    const keptBefore = this.keptBefore;
    const contradicted = this.contradicted;
    const spanRows = this.spanRows;
    // [roles modulo 64, 2]: the last row that called it not core, and core.
    const lastRows = allocate<i32>(128);
    for (let i = 0; i < 128; i += 4) lastRows.setLanes(i, i32x4.splat(-1));
    let cells = this.candidates;
    let candidate = this.records;
    let kept = 0;
    let latest = -1;
    let spanRow: u32 = 0;
    keptBefore[0] = 0;
    contradicted[0] = -1;
    for (let row = 0, end = i32(this.candidateRows); row < end; row++, cells = cells.from(Column.Count)) {
      const spanCount = cells[Column.SpanCount];
      const claim = 2 * (cells[Column.Role] & 63) + cells[Column.Core];
      const score = scores[row];
      v128.store(changetype<usize>(candidate), cells.lanes(0), offsetof<Candidate>("role"));
      candidate.score = score;
      candidate.index = row;
      candidate.firstPiece = spanRow;
      spanRow += spanCount;
      candidate.endPiece = spanRow;
      if (spanRow > spanRows || (spanCount > 1 && !this.hasPiecesInOrder(candidate))) return false;
      latest = max(latest, lastRows[claim ^ 1]);
      lastRows[claim] = row;
      if (score > floor) {
        kept++;
        candidate = candidate.next;
      }
      keptBefore[row + 1] = kept;
      contradicted[row + 1] = latest;
    }
    return spanRow === spanRows;
  }

  @inline
  private hasPiecesInOrder(candidate: Candidate): bool {
    const pieces = this.problem.pieces;
    let piece = candidate.firstPiece + 1;
    while (piece < candidate.endPiece && startOf(pieces[piece]) >= endOf(pieces[piece - 1])) piece++;
    return piece === candidate.endPiece;
  }

  /**
   * Adds some pairs to those written, and returns their new number, or -1 if the table has too few. A role paired with
   * itself constrains nothing, and is left out.
   */
  private readPairs(count: u32, written: i32): i32 {
    if (count > this.pairRows - this.pairRow) return -1;
    const into = this.problem.excludes;
    let pairs = written;
    for (const end = this.pairRow + count; this.pairRow < end; this.pairRow++) {
      const one = this.excludes[2 * this.pairRow];
      const other = this.excludes[2 * this.pairRow + 1];
      into[2 * pairs] = one;
      into[2 * pairs + 1] = other;
      pairs += i32(one !== other);
    }
    return pairs;
  }

  /** Whether the candidates of each role, in one frame, all call it core or all do not. */
  private agreeOnCoreRoles(first: u32, count: u32): bool {
    // [roles]: bit 1 is set if it was called core, and bit 0 if it was not.
    const said = filled<u8>(MAX_ROLES, 0);
    let agree = true;
    for (let row = first; row < first + count && agree; row++) {
      const cells = this.candidates.from(Column.Count * row);
      const role = cells[Column.Role];
      said[role] = said[role] | u8(cells[Column.Core] + 1);
      agree = said[role] !== 3;
    }
    heap.free(said.address(0));
    return agree;
  }
}
