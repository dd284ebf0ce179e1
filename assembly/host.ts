// Functions of src/decode/wasm.ts that throw. The next call rewinds the arena, so nothing needs cleaning up.

export declare function refuseGraphSize(literalLimit: i32): void;
