import { ipcRenderer } from 'electron';

ipcRenderer.on('connect', ({ ports }, config: unknown) => window.postMessage(config, '*', ports));
