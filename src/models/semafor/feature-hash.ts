/** A feature is a 32-bit hash of its template and its values, so that no string is built for it. */
export type Feature = number;

/** FNV-1a. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let place = 0; place < text.length; place++)
    hash = Math.imul(hash ^ text.charCodeAt(place), 0x01000193);
  return hash;
}

/** The feature with one more value. The mixing is MurmurHash3's last step. */
export function joined(feature: Feature, value: number): Feature {
  let hash = (Math.imul(feature, 0x9e3779b1) + value) | 0;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

/** The hash of each name, to which a template's values are joined. */
export function templates<const Name extends string>(...names: Name[]): Record<Name, Feature> {
  return Object.fromEntries(names.map((name) => [name, joined(hashOf(name), 0)])) as Record<Name, Feature>;
}
