// Starts `escena lsp` for scene files. If the program cannot be run, it asks where it is.
import { execFile } from "node:child_process";
import { env, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

/** @type {LanguageClient | undefined} */
let client;

/** @type {(english: string, spanish: string) => string} */
const say = (english, spanish) => (env.language.startsWith("es") ? spanish : english);

async function askForProgram() {
  const message = say("escena was not found, so scenes are only coloured.", "No se encuentra escena, así que las escenas solo se colorean.");
  if (!await window.showWarningMessage(message, say("Choose the program…", "Elegir el programa…"))) return;
  const [chosen] = await window.showOpenDialog() ?? [];
  if (chosen) await workspace.getConfiguration("escena").update("program", chosen.fsPath, true);
}

async function start() {
  await deactivate();
  const command = workspace.getConfiguration("escena").get("program", "") || "escena";
  const failure = await new Promise((done) => execFile(command, ["--version"], done));
  if (failure) return void askForProgram();
  client = new LanguageClient("escena", { command, args: ["lsp"] }, {
    documentSelector: [{ language: "escena" }],
    // A scene's faults depend on its lists and its libraries.
    synchronize: { fileEvents: workspace.createFileSystemWatcher("**/*.{scene,txt,csv,tsv,xlsx,xls,ods}") },
  });
  await client.start();
}

/** @param {import("vscode").ExtensionContext} context */
export function activate(context) {
  context.subscriptions.push(workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("escena") && start()));
  return start();
}

export async function deactivate() {
  await client?.dispose();
  client = undefined;
}
