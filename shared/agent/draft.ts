import { z } from 'zod';

const skillChoiceSchema = z.object({ name: z.string(), path: z.string() });
/** Two skills may share a name, so the one that was picked is known by its path. */
export type SkillChoice = z.infer<typeof skillChoiceSchema>;

/** What a composer holds. */
/** What is typed is kept apart from what is chosen, so that typing an option's label is harmless. */
export const fieldDraftSchema = z.object({ chosen: z.array(z.string()), typed: z.string() });
export type FieldDraft = z.infer<typeof fieldDraftSchema>;

export const draftSchema = z.object({
  text: z.string(),
  attachments: z.array(z.string()),
  skills: z.array(skillChoiceSchema),
  /** While `text` is an earlier message: its place in the history, and the text that it displaced. */
  recall: z.object({ index: z.int().nonnegative(), displaced: z.string() }).nullable(),
});
export type Draft = z.infer<typeof draftSchema>;

export const EMPTY_DRAFT: Draft = { text: '', attachments: [], skills: [], recall: null };

/** Far above a screenshot, and about the most that a model's provider takes. */
const MAX_IMAGE_MB = 20;
export const MAX_IMAGE_BYTES = MAX_IMAGE_MB * 1024 * 1024;
export const IMAGE_TOO_LARGE = `cannot attach that image: it is over ${MAX_IMAGE_MB} MB`;

/** What a message brings with it from a composer. */
export interface Composed {
  skills: SkillChoice[];
  /** Replaces the stored draft as the message is stored, so that a crash never leaves both. */
  remainder: Draft;
}

export interface Skill extends SkillChoice {
  description: string;
  /** Where it comes from, in a few words. */
  source: string;
  /** The model is not told of it: it comes only when a message names it. */
  isExplicitOnly?: boolean;
}

export interface SkillList {
  skills: Skill[];
  /** Why some are missing. */
  warnings: string[];
}

export interface FoundFile {
  /** Relative to the pane's folder. */
  path: string;
  isFolder: boolean;
  /** The places in the path that the query matched. */
  hits: number[];
}

/** The picked skills that the text still names. */
export function skillsNamedIn(text: string, skills: SkillChoice[]): SkillChoice[] {
  return skills.filter(({ name }) =>
    text
      .split(`$${name}`)
      .slice(1)
      .some((after) => !/^:?[\p{L}\p{N}_-]/u.test(after)),
  );
}

/** What is left in the composer once its text has gone. */
export function remainderOf({ recall, skills }: Draft): Draft {
  const text = recall?.displaced ?? '';
  return { ...EMPTY_DRAFT, text, skills: skillsNamedIn(text, skills) };
}
