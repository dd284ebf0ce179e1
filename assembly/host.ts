// Functions imported from src/decode/wasm.ts. They throw, which needs no clean-up here, since the next call
// resets the arena.

export declare function refuseGraphSize(literalLimit: i32): void;
