import type { AnyView, CollectionDescription } from '@leyline/client';

/** The character, place or other thing whose sheet is open. */
export interface Subject {
  readonly collection: CollectionDescription;
  readonly view: AnyView;
}
