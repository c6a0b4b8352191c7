import '../shared/jitless';
import '@fontsource/jetbrains-mono/400.css';
import '@fontsource/jetbrains-mono/400-italic.css';
import '@fontsource/jetbrains-mono/700.css';
import './theme/fonts.css';
import './theme/tokens.css';
import './theme/base.css';
import { createRoot } from 'react-dom/client';
import { connect, onMenuChoice } from './bridge/connection';
import { invoke } from './commands/invoke';
import { listenForWarnings } from './commands/warnings';
import { isDialogOpen } from './dialogs/host';
import { listenForQuestions } from './environments/questions';
import { listenForKeys } from './keys/listen';
import { listenForContextMenus } from './menus/listen';
import { listenForCopies } from './selection/whole-selection';
import { loadTerminalFont } from './terminal/look';
import { followLook } from './theme/look';
import { WindowBoundary } from './workspace/failure';
import { Workspace } from './workspace/workspace';

listenForKeys();
listenForContextMenus();
listenForCopies();
listenForWarnings();
// The window's own close button comes this way too, and works under a dialog.
onMenuChoice((id) => (isDialogOpen() && id !== 'window.close') || invoke(id));
// A terminal that opened before its font would measure its cells wrongly.
await Promise.all([connect(), loadTerminalFont()]);
followLook();
listenForQuestions();
const root = document.getElementById('root');
if (root)
  createRoot(root).render(
    <WindowBoundary>
      <Workspace />
    </WindowBoundary>,
  );
