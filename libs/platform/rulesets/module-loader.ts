import Module from 'node:module';
import { MessageChannel, receiveMessageOnPort } from 'node:worker_threads';
import { isList } from '@leyline/kernel';
import { initialize, load, resolve } from './loader-hooks.js';

const imported: (url: string) => Promise<Record<string, unknown>> = (url) => import(url);

/** Imports modules from outside Leyline, and remembers their code. */
export class ModuleLoader {
  private channel: MessageChannel | undefined;

  constructor(private readonly sources: ReadonlyMap<string, string> = new Map()) {}

  import(url: string): Promise<Record<string, unknown>> {
    this.channel ??= this.hook();
    return imported(url);
  }

  /** Gives the code of all that was imported, by URL, from which another thread's loader gets the same modules. */
  close(): Map<string, string> {
    const read = new Map<string, string>();
    if (!this.channel) return read;
    for (let next; (next = receiveMessageOnPort(this.channel.port1));) {
      const message: unknown = next.message;
      if (isList(message)) read.set(String(message[0]), String(message[1]));
    }
    this.channel.port1.close();
    return read;
  }

  private hook(): MessageChannel {
    const channel = new MessageChannel();
    const data = { sources: this.sources, read: channel.port2 };
    // It came with Node.js 22.15. It needs no thread, and sees `require` too.
    const registerHooks: unknown = Reflect.get(Module, 'registerHooks');
    if (typeof registerHooks === 'function') {
      initialize(data);
      Reflect.apply(registerHooks, Module, [{ resolve, load }]);
    } else {
      Module.register('./loader-hooks.js', import.meta.url, { data, transferList: [channel.port2] });
    }
    return channel;
  }
}
