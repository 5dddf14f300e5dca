/** As with an `EventTarget`, one that throws is reported as uncaught, and stops neither the others nor the caller. */
export function callEach<Listener>(
  listeners: ReadonlySet<Listener>,
  call: (listener: Listener) => void,
): void {
  for (const listener of [...listeners]) {
    try {
      if (listeners.has(listener)) call(listener);
    } catch (error) {
      queueMicrotask(() => {
        throw error;
      });
    }
  }
}
