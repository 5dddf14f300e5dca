import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { makeFolder, syncFolder } from '@leyline/store';
import { BadConfiguration, type Config } from '../config/config.js';
import { hashOf } from '../hash.js';

function generate(file: string): void {
  // Linking a finished file means that apps which start together agree on one whole key.
  const draft = `${file}.${process.pid}`;
  try {
    writeFileSync(draft, `${randomBytes(24).toString('base64url')}\n`, { mode: 0o600, flush: true });
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft, { force: true });
  }
  syncFolder(dirname(file));
}

export class OperatorKey {
  private readonly hash: Buffer;

  private constructor(
    private readonly key: string,
    /** Where it is kept, unless the environment gave it. */
    readonly file?: string,
  ) {
    this.hash = Buffer.from(hashOf(key));
  }

  static load({ LEYLINE_OPERATOR_KEY, LEYLINE_DATA_DIR }: Config): OperatorKey {
    if (LEYLINE_OPERATOR_KEY !== undefined) return new OperatorKey(LEYLINE_OPERATOR_KEY);
    const file = resolve(LEYLINE_DATA_DIR, 'operator.key');
    let key: string;
    try {
      makeFolder(LEYLINE_DATA_DIR);
      if (!existsSync(file)) generate(file);
      key = readFileSync(file, 'utf8').trim();
    } catch (error) {
      throw new BadConfiguration(
        `LEYLINE_OPERATOR_KEY is not set, and LEYLINE_DATA_DIR cannot keep one: ${String(error)}`,
      );
    }
    if (key.length < 16)
      throw new BadConfiguration(`The key in ${file} is too short. Delete it, or set LEYLINE_OPERATOR_KEY.`);
    return new OperatorKey(key, file);
  }

  /** The header with which one app calls another. */
  get authorization(): string {
    return `Bearer ${this.key}`;
  }

  /** A signature that every app of this installation can check, and no one else can make. */
  sign(text: string): string {
    return createHmac('sha256', this.key).update(text).digest('base64url');
  }

  hasHash(hash: string): boolean {
    return timingSafeEqual(Buffer.from(hash), this.hash);
  }
}
