import type { Head } from '@leyline/kernel';
import {
  Admitted,
  Page,
  pageOf,
  PageQuery,
  POSITION_HEADER,
  ReadQuery,
  Route,
  Rulesets,
  RulesView,
  rulesView,
  WorldView,
  worldView,
  type Identity,
  type Admission,
} from '@leyline/platform';
import { Database, listWorlds, presentOf, settingsAt, settledClocks } from '@leyline/store';
import { Controller, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Reader } from './reader.js';

/** A world is read from its head, so its `position` is always one that other reads can wait for. */
@Controller()
export class WorldsController {
  constructor(
    private readonly database: Database,
    private readonly reader: Reader,
    private readonly rulesets: Rulesets,
  ) {}

  @Route('GET', '/v1/worlds', {
    summary: 'List worlds: all for the operator, and for a token its own',
    tag: 'Worlds',
    allow: 'token',
    query: PageQuery,
    answers: { 200: Page(WorldView) },
  })
  async list(@Admitted() { home }: Identity, @Query() { after, limit }: PageQuery): Promise<Page<WorldView>> {
    const rows = await listWorlds(this.database, { after, limit: limit + 1, only: home?.id });
    const views: WorldView[] = [];
    const clocks = await settledClocks(
      this.database,
      rows.map(({ key }) => key),
    );
    const presents = new Map(clocks.map((clock) => [clock.key, presentOf(clock)]));
    for (const row of rows) {
      const head = presents.get(row.key) ?? row;
      const settings = row.isAmended ? await settingsAt(this.database, row, head.position) : row.settings;
      const view = worldView(row, settings, head);
      views.push(this.rulesets.has(settings.ruleset) ? view : { ...view, rulesetMissing: true });
    }
    return pageOf(views, limit, ({ id }) => id);
  }

  @Route('GET', '/v1/worlds/:world', {
    summary: 'Read a world: its settings, time and position',
    tag: 'Worlds',
    allow: 'token',
    query: ReadQuery,
    answers: { 200: WorldView },
  })
  async one(
    @Admitted() admission: Admission,
    @Query() { minPosition }: ReadQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<WorldView> {
    const { world } = admission;
    const head = await this.head(admission, minPosition, reply);
    return worldView(world, (await world.rules.at(head.position)).settings, head);
  }

  @Route('GET', '/v1/worlds/:world/rules', {
    summary: 'Read the options and tables that are in force',
    tag: 'Worlds',
    allow: 'token',
    query: ReadQuery,
    answers: { 200: RulesView },
  })
  async rules(
    @Admitted() admission: Admission,
    @Query() { minPosition }: ReadQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<RulesView> {
    const head = await this.head(admission, minPosition, reply);
    return rulesView(await admission.world.rules.at(head.position), head);
  }

  private async head(
    admission: Admission,
    minPosition: number | undefined,
    reply: FastifyReply,
  ): Promise<Head> {
    await this.reader.reach(admission, minPosition);
    const head = await admission.world.log.present();
    reply.header(POSITION_HEADER, head.position);
    return head;
  }
}
