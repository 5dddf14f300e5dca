import { checkStorable, Field, field, Optional, readBody, schemaOf, undoCommand } from '@leyline/kernel';
import { accepted, Admitted, Route, type Admission } from '@leyline/platform';
import { Body, Controller } from '@nestjs/common';
import { Previews } from '../batch/previews.js';
import { previewUndo, UndoPreview } from './preview.js';

class UndoQuestion {
  @Field(field.anyText(64), 'From the command’s reply, or any of its events') commandId!: string;
  @Optional(field.prose, 'It changes nothing, and is taken so that the undo’s own body serves')
  reason?: string;
}

@Controller()
export class UndoController {
  constructor(private readonly previews: Previews) {}

  @Route('POST', `/v1/worlds/:world/previews/${undoCommand.name}`, {
    summary: 'See what an undo would take back, and record nothing',
    tag: 'Commands',
    allow: 'judge',
    body: schemaOf(UndoQuestion),
    answers: { 200: UndoPreview },
  })
  async preview(@Admitted() { world }: Admission, @Body() json: unknown): Promise<UndoPreview> {
    const { commandId } = accepted(checkStorable(json) ?? readBody(UndoQuestion, json));
    return accepted(await this.previews.of(world, (batch) => previewUndo(batch, commandId.toLowerCase())));
  }
}
