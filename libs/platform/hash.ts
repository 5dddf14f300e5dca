import { hash } from 'node:crypto';

export function hashOf(secret: string): string {
  return hash('sha256', secret);
}
