import type { Frame, FramedRole, Inventory } from "./inventory.js";

/** One of FrameNet's semantic types, such as `Sentient`, with the frames and roles that have it. */
export interface SemanticType {
  name: string;
  frames: Frame[];
  roles: FramedRole[];
}

/** The types that some frame or role has, by name and in order of name. */
export function semanticTypesOf({ frames }: Inventory): Map<string, SemanticType> {
  const names = frames.flatMap((frame) => [frame, ...frame.roles].flatMap((part) => part.semanticTypes));
  const types = new Map<string, SemanticType>();
  for (const name of [...new Set(names)].sort()) types.set(name, { name, frames: [], roles: [] });
  for (const frame of frames) {
    for (const name of frame.semanticTypes) types.get(name)!.frames.push(frame);
    for (const role of frame.roles) {
      for (const name of role.semanticTypes) types.get(name)!.roles.push({ ...role, frame });
    }
  }
  return types;
}
