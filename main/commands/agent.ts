import { existsSync } from 'node:fs';
import path from 'node:path';
import { DECISIONS } from '../../shared/agent/events';
import { summaryOf } from '../../shared/agent/text';
import type { agentCommands } from '../../shared/commands/agent';
import { UserError } from '../../shared/errors';
import { isAgent, type AgentController } from '../controllers/agent/agent-controller';
import type { CommandContext, Handlers } from './context';

export function agentIn(context: CommandContext, pane: string): AgentController {
  const controller = context.controller(pane);
  if (!isAgent(controller)) throw new UserError(`pane ${pane} is not an agent`);
  return controller;
}

function agents(context: CommandContext): { pane: string; agent: AgentController }[] {
  return [...context.controllers()].flatMap(([pane, agent]) =>
    isAgent(agent) ? [{ pane, agent }] : [],
  );
}

export function requireAttachments(files: string[]): void {
  const missing = files.find((file) => !path.isAbsolute(file) || !existsSync(file));
  if (missing !== undefined) throw new UserError(`cannot attach ${missing}: no such file`);
}

export const agentHandlers: Handlers<typeof agentCommands> = {
  'agent.send': (context, { pane, text, attachments }) => {
    requireAttachments(attachments);
    return agentIn(context, pane).message(text, attachments);
  },

  'agent.answer': (context, { pane, approval, decision }) =>
    agentIn(context, pane).answer(approval, decision),

  'agent.interrupt': (context, { pane }) => agentIn(context, pane).interrupt(),

  'agent.releaseQueue': (context, { pane }) => agentIn(context, pane).releaseQueue(),

  'inbox.list': (context) =>
    agents(context).flatMap(({ pane, agent }) =>
      agent.approvals().map((approval) => ({
        id: approval.id,
        pane,
        kind: 'approval',
        summary: summaryOf(approval),
      })),
    ),

  'inbox.answer': (context, { id, answer }) => {
    const asker = agents(context).find(({ agent }) =>
      agent.approvals().some((approval) => approval.id === id),
    );
    if (!asker) throw new UserError(`nothing with the id ${id} is waiting`);
    const decision = DECISIONS.find((word) => word === answer);
    if (!decision) throw new UserError(`${id} is an approval: answer allow or deny`);
    return asker.agent.answer(id, decision);
  },
};
