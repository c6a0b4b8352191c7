import { ArrowUp, Square } from 'lucide-react';
import { useEffect, useState, type JSX, type KeyboardEvent, type RefObject } from 'react';
import { AttachmentChips } from './attachment-chips';
import { attach, detach, useAttachments } from './attachments';

/** Some input methods end their composition first, and mark the key only by this code. */
const IME_KEY_CODE = 229;

interface Props {
  pane: string;
  input: RefObject<HTMLTextAreaElement | null>;
  busy: boolean;
  /** Settles to whether the message was stored. */
  onSend: (text: string, attachments: string[]) => Promise<boolean>;
  onStop: () => void;
}

export function Composer({ pane, input, busy, onSend, onStop }: Props): JSX.Element {
  const draftKey = `draft:${pane}`;
  const [draft, setDraft] = useState(() => localStorage.getItem(draftKey) ?? '');
  const attachments = useAttachments(pane);
  const isEmpty = draft.trim() === '' && attachments.length === 0;

  useEffect(() => {
    if (draft === '') localStorage.removeItem(draftKey);
    else localStorage.setItem(draftKey, draft);
  }, [draftKey, draft]);

  async function send(): Promise<void> {
    if (isEmpty) return;
    setDraft('');
    detach(pane, attachments);
    if (await onSend(draft, attachments)) return;
    attach(pane, attachments);
    setDraft((since) => (since === '' ? draft : `${draft}\n${since}`));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || event.keyCode === IME_KEY_CODE) return;
    if (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'Enter') {
      event.preventDefault();
      void send();
    } else if (event.key === 'Escape' && busy) {
      onStop();
    }
  }

  return (
    <>
      <AttachmentChips
        paths={attachments}
        onRemove={(path) => {
          detach(pane, [path]);
          input.current?.focus();
        }}
      />
      <div className="composer">
        <textarea
          ref={input}
          data-pane-input
          aria-label="Message"
          placeholder={busy ? 'Queue a message, or press Esc to stop' : 'Message Codex'}
          spellCheck={false}
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
          onKeyDown={onKeyDown}
        />
        {busy && (
          <button type="button" className="icon-button" title="Stop (Esc)" onClick={onStop}>
            <Square size={11} fill="currentColor" aria-hidden />
          </button>
        )}
        <button
          type="button"
          className="icon-button composer-send"
          title="Send (Enter; Shift+Enter starts a new line)"
          disabled={isEmpty}
          onClick={() => void send()}
        >
          <ArrowUp size={15} aria-hidden />
        </button>
      </div>
    </>
  );
}
