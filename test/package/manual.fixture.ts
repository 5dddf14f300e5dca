import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import { serveBy } from '../cli/leyline.fixture.js';
import { claimPort } from '../services/ports.js';
import { runProgram } from '../services/programs.js';
import { inRepository } from '../services/repository.js';
import type { Service } from '../services/service.js';

/** Each part between blank lines has the lines that it finds, and those that it leaves. */
function patch(folder: string, diff: string): void {
  const [header, ...lines] = diff.trimEnd().split('\n');
  const file = join(folder, header.replace('--- ', ''));
  let text = readFileSync(file, 'utf8');
  for (const part of lines.join('\n').split('\n\n')) {
    const without = (sign: string) =>
      part
        .split('\n')
        .flatMap((line) => (line.startsWith(sign) ? [] : line.slice(1)))
        .join('\n');
    expect(text).toContain(without('+'));
    text = text.replace(without('+'), () => without('-'));
  }
  writeFileSync(file, text);
}

/**
 * Does what a page of the manual says, block by block: runs `sh`, saves `ts` under the name in its first line, applies
 * `diff`, and holds the last output to `text`. The server that `npm start` starts is left running.
 */
export async function follow(page: string, start: string, shell: NodeJS.ProcessEnv) {
  const claim = await claimPort();
  const url = `http://127.0.0.1:${claim.port}`;
  const env = { ...shell, PORT: String(claim.port), LEYLINE_URL: url };
  const outputs: string[] = [];
  let folder = start;
  let server: Service | undefined;

  const blocks = readFileSync(inRepository('docs', page), 'utf8').matchAll(/^```(\w*)\n(.*?)^```$/gms);
  for (const [, language, code] of blocks) {
    if (language === 'ts') writeFileSync(join(folder, /^\/\/ (\S+)/.exec(code)![1]), code);
    else if (language === 'diff') patch(folder, code);
    else if (language === 'text') expect(outputs.at(-1)).toBe(code);
    else if (language === 'sh' && code.includes('npm start')) {
      // As Ctrl-C does, the signal must reach each process between the shell and the server.
      const script = `trap 'trap "" TERM; kill 0; wait' TERM; ${code.trim()} & wait`;
      server = await serveBy(['sh', '-c', script], { cwd: folder, env }, claim);
    } else if (language === 'sh') {
      outputs.push(await runProgram('sh', ['-ec', code], { cwd: folder, env }));
      folder = join(folder, /^cd (\S+)$/m.exec(code)?.[1] ?? '');
    }
  }
  return { folder, url, server: server!, outputs };
}
