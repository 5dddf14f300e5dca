import { BadRequestException, Body, Controller, HttpCode, Logger, Module, Post } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { IsString, validateSync } from 'class-validator';

class Ceremony {
  @IsString() character!: string;
  @IsString() spell!: string;
}

/** The least that Nest on Fastify can do for a validated POST. */
@Controller()
class EmptyController {
  @Post()
  @HttpCode(200)
  post(@Body() json: object): object {
    if (validateSync(Object.assign(new Ceremony(), json)).length > 0) throw new BadRequestException();
    return {};
  }
}

@Module({ controllers: [EmptyController] })
class EmptyModule {}

Logger.overrideLogger(false);
const app = await NestFactory.create(EmptyModule, new FastifyAdapter());
await app.listen(0, '127.0.0.1');
process.send?.(await app.getUrl());
process.once('disconnect', () => process.exit());
