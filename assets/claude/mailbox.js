// Muntin's hooks module for Claude Code. A message waits as a file in the pane's `mail` folder, and
// only its ticket is typed. This exchanges the ticket for the message, once.
const TICKET = /\[Muntin message ([0-9a-f]{16})\]/g;

const taken = new Set();

function mailFile($, name) {
  return `${$.plugin.root.replace(/[^/\\]+$/, '')}mail/${name}`;
}

async function mark($, name) {
  try {
    await $.fs.write(mailFile($, name), '');
  } catch {
    // The disk is full, which is no reason to keep a prompt back.
  }
}

async function collect($, ticket) {
  if (taken.has(ticket) || (await $.fs.exists(mailFile($, `${ticket}.taken`)))) return null;
  if (!(await $.fs.exists(mailFile($, ticket)))) return null;
  const message = JSON.parse(await $.fs.read(mailFile($, ticket)));
  if (taken.has(ticket)) return null;
  taken.add(ticket);
  await mark($, `${ticket}.taken`);
  return message;
}

/** Claude puts a dropped prompt back into the input box. */
async function removeTickets($) {
  const { text } = await $.prompt.read();
  const draft = text.replace(TICKET, '');
  if (draft !== text) await $.prompt.fill({ text: draft });
}

export function register(on) {
  // Ahead of the shell hook of the same event, so that Muntin knows by then how to deliver.
  on('classic.SessionStart', async ($, event, next) => {
    await mark($, 'open');
    return next(event);
  });

  on('session.start', async ($, event, next) => {
    await mark($, 'open');
    return next(event);
  });

  on('prompt.submit', async ($, event, next) => {
    const ticket = [...event.text.matchAll(TICKET)].at(-1)?.[1];
    if (!ticket || event.origin.kind !== 'composer') return next(event);
    const message = await collect($, ticket);
    if (message === null) {
      $.clock.after(200, () => removeTickets($));
      return { drop: 'that message was delivered already, or withdrawn' };
    }
    const result = await next({ ...event, text: message });
    const draft = event.text.replace(TICKET, '');
    if (draft.trim()) await $.prompt.fill({ text: draft + (await $.prompt.read()).text });
    return result;
  });
}
