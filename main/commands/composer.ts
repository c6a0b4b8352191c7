import { remainderOf, skillsNamedIn } from '../../shared/agent/draft';
import type { composerCommands, draftCommands } from '../../shared/commands/composer';
import { imageUrl } from '../store/pasted-images';
import { isPrivatePane } from '../store/private-panes';
import { agentIn, codexIn, requireAttachments } from './agent';
import type { Handlers } from './context';

export const draftHandlers: Handlers<typeof draftCommands> = {
  'draft.read': async ({ app }, { pane }) => {
    // After a restart of the app, it is the keeper that has a private pane's draft.
    if (isPrivatePane(app.database, pane)) await app.keeper.connected().catch(() => {});
    return app.drafts.read(pane);
  },
  'draft.write': ({ app }, { pane, draft }) => app.drafts.write(pane, draft),
  'draft.storeImage': (context, { pane, bytes }) =>
    context.app.pastedImages.store(context.pane(pane).id, bytes),
  'draft.readImage': (_, { path }) => imageUrl(path),
};

export const composerHandlers: Handlers<typeof composerCommands> = {
  'composer.send': async (context, { pane, draft }) => {
    requireAttachments(draft.attachments);
    await agentIn(context, pane).message(draft.text, draft.attachments, {
      skills: skillsNamedIn(draft.text, draft.skills),
      remainder: remainderOf(draft),
    });
  },
  'composer.findFiles': (context, { pane, query }) => codexIn(context, pane).lookup.files(query),
  'composer.listSkills': (context, { pane }) => codexIn(context, pane).lookup.skills(),
};
