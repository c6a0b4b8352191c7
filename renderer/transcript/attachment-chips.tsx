import { File, Image, X } from 'lucide-react';
import type { JSX } from 'react';
import { fileName, isImage } from '../../shared/agent/attachments';

interface Props {
  paths: string[];
  onRemove: (path: string) => void;
}

export function AttachmentChips({ paths, onRemove }: Props): JSX.Element | null {
  if (paths.length === 0) return null;
  return (
    <ul className="attachments" aria-label="Attachments">
      {paths.map((path) => (
        <li key={path} title={path}>
          {isImage(path) ? <Image size={13} aria-hidden /> : <File size={13} aria-hidden />}
          <span>{fileName(path)}</span>
          <button
            type="button"
            className="icon-button"
            aria-label={`Remove ${fileName(path)}`}
            onClick={() => onRemove(path)}
          >
            <X size={12} aria-hidden />
          </button>
        </li>
      ))}
    </ul>
  );
}
