import { notFound, wordKey, type EventData, type Model, type Refusal } from '@leyline/kernel';
import type { Admission } from '@leyline/platform';
import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { Reader, type Read, type ReadRequest } from './reader.js';

export class GetView extends Query<Read<EventData | Refusal>> {
  constructor(
    readonly admission: Admission,
    readonly model: Model,
    readonly name: string,
    readonly reading: ReadRequest,
  ) {
    super();
  }
}

@QueryHandler(GetView)
export class GetViewHandler implements IQueryHandler<GetView> {
  constructor(private readonly reader: Reader) {}

  async execute({ admission, model, name, reading }: GetView): Promise<Read<EventData | Refusal>> {
    const alias = model.hasAliases ? wordKey(name) : undefined;
    const { position, rules, rows, show } = await this.reader.atLeast(admission, reading, (views) =>
      views.find(model, model.idsFor(name), alias),
    );
    const [row] = rows;
    const view = row && (await show((sight) => sight.view(model, row.state, rules)));
    return { position, answer: view ?? notFound(model.kind.name, name) };
  }
}
