import { field, Field, invalidField, notFound } from '@leyline/kernel';
import { accepted, Keyed, KeyedReplies, KeyHeader, Route, type KeyedRequest } from '@leyline/platform';
import { Database, deleteWorld, Signals } from '@leyline/store';
import { Controller, Param, Query } from '@nestjs/common';
import { DeletedWorldSweeper } from './deleted-world-sweeper.js';

class Confirmation {
  @Field(field.id, 'The world’s id once more, as this cannot be undone') confirm!: string;
}

@Controller()
export class DeleteWorldController {
  constructor(
    private readonly database: Database,
    private readonly signals: Signals,
    private readonly replies: KeyedReplies,
    private readonly sweeper: DeletedWorldSweeper,
  ) {}

  @Route('DELETE', '/v1/worlds/:world', {
    summary: 'Delete a world for good, with its history and its tokens. Its forks stay.',
    tag: 'Worlds',
    allow: 'operator',
    deletesWorld: true,
    query: Confirmation,
    headers: KeyHeader,
    answers: { 204: null },
  })
  async delete(
    @Param('world') id: string,
    @Query() { confirm }: Confirmation,
    @Keyed() keyed?: KeyedRequest,
  ): Promise<void> {
    if (confirm !== id)
      accepted(invalidField('confirm', 'must be the id of the world that is to be deleted'));
    const { key } = await this.replies.once<{ key: number }>(keyed, (keep) =>
      this.database.transaction(async (sql) => {
        const deleted = { key: accepted((await deleteWorld(sql, id)) ?? notFound('world', id)) };
        await keep(sql, deleted);
        return deleted;
      }),
    );
    this.signals.send('deleted', String(key));
    // It wakes the relay, and whoever waits on the log.
    this.signals.send('appended', id);
    await this.sweeper.hasten(key);
  }
}
