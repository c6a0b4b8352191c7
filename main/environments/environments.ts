import { EventEmitter } from 'node:events';
import type { EnvironmentInfo, EnvironmentState } from '../../shared/environments/state';
import { messageOf, UserError } from '../../shared/errors';
import type { Settings } from '../../shared/settings/schema';
import { LOCAL } from '../../shared/workspace/inherit';
import type { Variables } from '../platform/variables';
import { fromSetting, type Definition } from './definition';
import { Environment } from './environment';
import { probe } from './probe';

export interface EnvironmentSources {
  settings(): Settings;
  userVariables(): Promise<Variables>;
}

/** Every environment that the user has, and what is known of each. */
export class Environments extends EventEmitter<{ state: [id: string, state: EnvironmentState] }> {
  private readonly states = new Map<string, EnvironmentState>();
  private readonly attempts = new Map<string, Promise<EnvironmentInfo>>();

  constructor(private readonly sources: EnvironmentSources) {
    super();
    this.setMaxListeners(0);
  }

  async definitions(): Promise<Definition[]> {
    const settings = Object.entries(this.sources.settings().environments);
    return [{ id: LOCAL, kind: 'local' }, ...settings.map(([id, each]) => fromSetting(id, each))];
  }

  /** An unknown id is an error, never this machine. */
  async find(id: string): Promise<Environment> {
    const definition: Definition | undefined =
      id === LOCAL
        ? { id, kind: 'local' }
        : (await this.definitions()).find((each) => each.id === id);
    if (!definition) throw new UserError(`unknown environment "${id}"`);
    return new Environment(definition, () => this.sources.userVariables());
  }

  /** Undefined until something has tried to reach it. */
  state(id: string): EnvironmentState | undefined {
    return this.states.get(id);
  }

  /** For whoever learns of a change, such as a pane that has lost its connection. */
  report(id: string, state: EnvironmentState): void {
    this.states.set(id, state);
    this.emit('state', id, state);
  }

  /** Reaches it now, or joins an attempt under way. Rejects with the reason. */
  connect(id: string): Promise<EnvironmentInfo> {
    const attempt =
      this.attempts.get(id) ?? this.attempt(id).finally(() => this.attempts.delete(id));
    this.attempts.set(id, attempt);
    return attempt;
  }

  private async attempt(id: string): Promise<EnvironmentInfo> {
    const environment = await this.find(id);
    if (this.state(id)?.kind !== 'ready') this.report(id, { kind: 'starting' });
    try {
      const info = await probe(environment);
      this.report(id, { kind: 'ready', info });
      return info;
    } catch (error) {
      this.report(id, { kind: 'failed', reason: messageOf(error) });
      throw error;
    }
  }
}
