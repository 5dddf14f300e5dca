import type { Entity, Reducer } from '@leyline/kernel/public';

/** For a stream that no event of its own begins: whichever comes first finds it `blank`. */
export function fromBlank<State extends Entity>(
  blank: (id: string) => State,
  reducers: readonly Reducer<State>[],
): Reducer<State>[] {
  return reducers.map((reducer) => ({
    event: reducer.event,
    evolve: (state, data, id, time) => reducer.evolve(state ?? blank(id), data, id, time),
  }));
}
