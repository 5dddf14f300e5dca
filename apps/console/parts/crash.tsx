import { Component, type ReactNode } from 'react';
import { Failure } from './states.js';

/** In place of a blank page, as when an upgrade has removed a script that an open tab asks for. */
export class Crash extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  override render() {
    const { error } = this.state;
    return error === undefined ? (
      this.props.children
    ) : (
      <Failure error={error} retry={() => location.reload()} />
    );
  }
}
