import { Field, field, Optional, readStorable, schemaOf, undoCommand } from '@leyline/kernel';
import { accepted, Admitted, Route, TaskReplies, type Admission } from '@leyline/platform';
import { Body, Controller, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { previewUndo, UndoPreview } from './preview.js';

class UndoQuestion {
  @Field(field.anyText(64), 'From the command’s reply, or any of its events') commandId!: string;
  @Optional(field.prose, 'It changes nothing, and is taken so that the undo’s own body serves')
  reason?: string;
}

@Controller()
export class UndoController {
  constructor(private readonly replies: TaskReplies) {}

  @Route('POST', `/v1/worlds/:world/previews/${undoCommand.name}`, {
    summary: 'See what an undo would take back, and record nothing',
    tag: 'Commands',
    allow: 'narrator',
    body: schemaOf(UndoQuestion),
    answers: { 200: UndoPreview },
  })
  preview(
    @Admitted() admission: Admission,
    @Body() json: unknown,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<UndoPreview> {
    const { commandId } = accepted(readStorable(UndoQuestion, json));
    return this.replies.answer(reply, admission, previewUndo, commandId.toLowerCase());
  }
}
