// The part of Claude Code's stream-json that a transcript shows.
import { z } from 'zod';
import { parseJson } from '../../parse-json';

const textSchema = z.object({ type: z.literal('text'), text: z.string() });

/** Parts of other kinds, such as images, are left out. */
function listOf<T>(part: z.ZodType<T>): z.ZodType<T[]> {
  return z
    .array(z.unknown())
    .transform((parts) => parts.flatMap((each) => part.safeParse(each).data ?? []));
}

const blockSchema = z.discriminatedUnion('type', [
  textSchema,
  z.object({ type: z.literal('thinking'), thinking: z.string() }),
  z.object({
    type: z.literal('tool_use'),
    id: z.string(),
    name: z.string(),
    input: z.record(z.string(), z.unknown()),
  }),
  z.object({
    type: z.literal('tool_result'),
    tool_use_id: z.string(),
    is_error: z.boolean().nullish(),
    content: z
      .union([
        z.string(),
        listOf(textSchema).transform((parts) => parts.map(({ text }) => text).join('\n')),
      ])
      .default(''),
  }),
]);
export type Block = z.infer<typeof blockSchema>;

const content = z.union([
  z.string().transform((text): Block[] => [{ type: 'text', text }]),
  listOf(blockSchema),
]);
/** A subagent's events name the call that started it, and are not the conversation's. */
const topLevel = { parent_tool_use_id: z.null().optional() };

const eventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('system'), subtype: z.string(), cwd: z.string().optional() }),
  z.object({ type: z.enum(['assistant', 'user']), message: z.object({ content }), ...topLevel }),
  z.object({
    type: z.literal('stream_event'),
    event: z.object({
      delta: z.object({ text: z.string().optional(), thinking: z.string().optional() }),
    }),
    ...topLevel,
  }),
  z.object({
    type: z.literal('result'),
    subtype: z.string(),
    is_error: z.boolean().optional(),
    result: z.string().nullish(),
    errors: z.array(z.string()).optional().catch(undefined),
    duration_ms: z.number().optional(),
    total_cost_usd: z.number().optional(),
  }),
]);
export type StreamEvent = z.infer<typeof eventSchema>;

/** Undefined for a line that is no such event. */
export function parseEvent(line: string): StreamEvent | undefined {
  return parseJson(eventSchema, line);
}
