import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { readConfig, SIGN_IN_MINUTES, SignInLinks, type RunningApp } from '@leyline/platform';
import { startGateway } from '../../apps/gateway/gateway.js';
import { Api, OPERATOR_KEY } from '../api/api.fixture.js';
import { servedForAll } from '../api/serve.fixture.js';

const served = servedForAll();
let gateway: RunningApp;

beforeAll(async () => {
  const { url } = served.api;
  const apps = { LEYLINE_COMMAND_URLS: url, LEYLINE_QUERY_URLS: url, LEYLINE_CHRONICLE_URLS: url };
  gateway = await startGateway(readConfig({ PORT: '0', LEYLINE_LOG_LEVEL: 'error', ...apps }));
});
afterAll(() => gateway.stop());

describe.each([
  ['standalone', () => served.api.url],
  ['the gateway', () => gateway.url],
])('the console’s files, from %s', (_, url) => {
  const get = (path: string) => new Api(url(), null).request('GET', path);

  it('are a page under a strict policy, and assets that can be kept', async () => {
    const page = await get('/');
    expect(page.headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(page.headers.get('content-security-policy')).not.toMatch(/unsafe|\*|data:/);
    expect(page.headers.get('cache-control')).toMatch(/max-age=0$/);
    const { status, headers } = await get(/\/assets\/[\w-]+\.js/.exec(page.text)![0]);
    expect([status, headers.get('content-encoding')]).toEqual([200, 'gzip']);
    expect(headers.get('cache-control')).toContain('immutable');
  });

  it.each(['/nowhere', '/assets/gone.js', '/assets/'])('leave %s a problem', async (path) => {
    expect((await get(path)).body).toMatchObject({ type: 'about:blank', code: expect.any(String) });
  });
});

it('gives one ruleset’s OpenAPI document from the gateway as from standalone', async () => {
  const [direct, passed] = await Promise.all(
    [served.api.url, gateway.url].map((url) =>
      new Api(url, null).request('GET', '/openapi.json?ruleset=battle-magic'),
    ),
  );
  expect(passed.body.info.title).toBe('Leyline: Battle Magic');
  expect(passed.body.paths['/v1/worlds/{world}/commands/CastSpell']).toEqual(
    direct.body.paths['/v1/worlds/{world}/commands/CastSpell'],
  );
});

describe('a sign-in link', () => {
  const issue = (now?: number) => served.app.nest.get(SignInLinks).issue('', now).split('/').at(-1);
  const redeem = (code: unknown) =>
    new Api(served.api.url, null).request('POST', '/console/sign-in', { body: { code } });

  it('works for just one of those who open it together', async () => {
    const code = issue();
    const answers = await Promise.all([redeem(code), redeem(code), redeem(code)]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 401, 401]);
    expect(answers.find(({ status }) => status === 200)!.body).toEqual({ token: OPERATOR_KEY });
  });

  it('expires', async () => {
    expect((await redeem(issue(Date.now() - (SIGN_IN_MINUTES - 2) * 60_000))).status).toBe(200);
    expect((await redeem(issue(Date.now() - SIGN_IN_MINUTES * 60_000))).status).toBe(401);
  });

  it.each(['', 'a-guess', null, 7])('is not %j', async (code) => {
    issue();
    expect((await redeem(code)).body).toMatchObject({ code: 'unauthenticated' });
  });
});
