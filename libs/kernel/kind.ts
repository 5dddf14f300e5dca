/** The state of an aggregate: plain JSON, never changed in place. */
export interface Entity {
  readonly id: string;
}

/** A typed name for one kind of aggregate. Rules hold these, so that they need not import each other. */
export interface Kind<State extends Entity = Entity> {
  readonly name: string;
  /** Carries the type; never set. */
  readonly state?: State;
}

export function kind<State extends Entity>(name: string): Kind<State> {
  return { name };
}

export const WORLD_STREAM = 'world';
export const CHARACTER = 'character';
export const SPELL = 'spell';

export function streamOf({ name }: Kind, id: string): string {
  return name === WORLD_STREAM ? WORLD_STREAM : `${name}/${id}`;
}

export function kindIn(stream: string): string {
  const slash = stream.indexOf('/');
  return slash < 0 ? stream : stream.slice(0, slash);
}

export function isOfKind(stream: string, { name }: Kind): boolean {
  return stream.length === name.length
    ? stream === name
    : stream[name.length] === '/' && stream.startsWith(name);
}

export function idIn(stream: string): string {
  return stream.slice(stream.indexOf('/') + 1);
}
