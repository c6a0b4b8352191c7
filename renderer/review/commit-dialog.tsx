import { useState, type ReactElement } from 'react';
import { counted } from '../../shared/counted';
import { messageOf, UserError } from '../../shared/errors';
import type { Changes } from '../../shared/review/review';
import { runCommand } from '../bridge/connection';
import { showDialog } from '../dialogs/host';
import { showFailure, showToast } from '../workspace/notices';
import { FileLabel } from './file-label';

interface Props {
  pane: string;
  changes: Changes;
  draft: string;
  close: () => void;
}

function CommitForm({ pane, draft, close, ...props }: Props): ReactElement {
  const [changes, setChanges] = useState(props.changes);
  const [message, setMessage] = useState(draft);
  const [skipped, setSkipped] = useState<string[]>([]);
  const [fault, setFault] = useState<string | null>(null);
  const [isBusy, setBusy] = useState(false);
  const paths = changes.files.map(({ path }) => path).filter((path) => !skipped.includes(path));
  const isReady = !isBusy && paths.length > 0 && message.trim() !== '';

  async function submit(form: HTMLFormElement): Promise<void> {
    const { digest } = changes;
    setBusy(true);
    setFault(null);
    try {
      const { commit } = await runCommand('review.commit', { pane, message, paths, digest });
      showToast(`Committed ${counted(paths.length, 'file')} as ${commit}`);
      close();
    } catch (error) {
      // A slow hook can outlast the dialog.
      if (!form.isConnected) throw error;
      setFault(messageOf(error));
      setChanges((await runCommand('review.changes', { pane, against: 'head' })) ?? changes);
    } finally {
      setBusy(false);
    }
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (isReady) submit(event.currentTarget).catch(showFailure);
      }}
    >
      <h2>Commit</h2>
      <textarea
        className="field"
        rows={3}
        aria-label="Commit message"
        placeholder="Message. Enter commits; Shift+Enter starts a line."
        value={message}
        data-autofocus
        onChange={({ target: { value } }) => {
          setMessage(value);
          runCommand('review.update', { pane, message: value }).catch(showFailure);
        }}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          event.currentTarget.form?.requestSubmit();
        }}
      />
      <div className="review-chosen" role="group" aria-label="Files to commit">
        {changes.files.map((file) => (
          <label key={file.path}>
            <input
              type="checkbox"
              checked={!skipped.includes(file.path)}
              onChange={({ target: { checked } }) =>
                setSkipped(
                  checked ? skipped.filter((path) => path !== file.path) : [...skipped, file.path],
                )
              }
            />
            <FileLabel file={file} />
          </label>
        ))}
      </div>
      {fault && (
        <p className="review-fault" role="alert">
          {fault}
        </p>
      )}
      <footer>
        <button type="button" className="button" onClick={() => close()}>
          {isBusy ? 'Hide' : 'Cancel'}
        </button>
        <button type="submit" className="button primary" disabled={!isReady}>
          {isBusy ? 'Committing…' : `Commit ${counted(paths.length, 'file')}`}
        </button>
      </footer>
    </form>
  );
}

export async function askToCommit(pane: string): Promise<void> {
  const changes = await runCommand('review.changes', { pane, against: 'head' });
  if (!changes?.files.length) throw new UserError('Everything is committed already.');
  const { message } = await runCommand('review.update', { pane });
  await showDialog({ label: 'Commit', className: 'question' }, (close) => (
    <CommitForm pane={pane} changes={changes} draft={message} close={close} />
  ));
}
