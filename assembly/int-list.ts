import { allocate, Vector } from "./vector";

/** A list of integers that doubles its room when it is full. */
@unmanaged
export class IntList {
  length: i32 = 0;
  room: i32 = 64;
  items: Vector<i32> = allocate<i32>(64);

  @inline
  push(item: i32): void {
    if (this.length === this.room) this.grow();
    this.items[this.length++] = item;
  }

  private grow(): void {
    this.room *= 2;
    this.items = changetype<Vector<i32>>(heap.realloc(this.items.address(0), usize(this.room) * 4));
  }
}
