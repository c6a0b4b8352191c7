import { readFileSync } from 'node:fs';
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { codeOf, messageOf } from '../../shared/errors';
import { DEFAULT_SETTINGS, settingsSchema, type Settings } from '../../shared/settings/schema';
import type { Problems } from '../problems';

/** settings.json as it is now. While it is wrong, the last good settings apply. */
export class SettingsFile {
  private good = DEFAULT_SETTINGS;

  constructor(
    private readonly file: string,
    private readonly problems: Problems,
  ) {}

  current(): Settings {
    try {
      this.good = this.read();
      this.problems.set('settings', []);
    } catch (error) {
      this.problems.set('settings', [`${this.file}: ${messageOf(error)}`]);
    }
    return this.good;
  }

  private read(): Settings {
    let text: string;
    try {
      text = readFileSync(this.file, 'utf8').replace(/^\uFEFF/, '');
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return DEFAULT_SETTINGS;
      throw error;
    }
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, {
      allowTrailingComma: true,
      allowEmptyContent: true,
    });
    const [first] = errors;
    if (first) {
      const line = text.slice(0, first.offset).split('\n').length;
      throw new Error(`line ${line}: ${printParseErrorCode(first.error)}`);
    }
    const result = settingsSchema.safeParse(value ?? {});
    if (result.success) return result.data;
    throw new Error(
      result.error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`).join('; '),
    );
  }
}
