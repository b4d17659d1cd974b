//! `escena lsp`: the language server, on standard input and output.

use std::path::Path;

use escena_author::{App, Done, Stop};
use escena_ide::Server;
use lsp_server::{Connection, ErrorCode, Message, Notification, Response};

use crate::words::DesktopMessage;

/// Serves until the editor says to stop. With `keeps_language` the editor's own is not heeded.
pub fn serve(app: &App, keeps_language: bool) -> Done {
    let (connection, threads) = Connection::stdio();
    let outcome = converse(&connection, Server::new(app.clone()), keeps_language);
    drop(connection);
    let outcome = outcome.and_then(|()| Ok(threads.join()?));
    outcome.map_err(|error| {
        Stop::Fault(app.error(Path::new(""), DesktopMessage::EditorIsLost { cause: error.to_string() }, None))
    })
}

fn converse(
    connection: &Connection,
    mut server: Server,
    keeps_language: bool,
) -> Result<(), Box<dyn std::error::Error>> {
    let (id, parameters) = connection.initialize_start()?;
    connection.initialize_finish(id, server.initialize(&parameters, keeps_language))?;
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => break,
            Message::Request(request) => {
                let response = match server.answer(&request.method, &request.params) {
                    Some(Ok(result)) => Response::new_ok(request.id, result),
                    Some(Err(reason)) => Response::new_err(request.id, ErrorCode::RequestFailed as i32, reason),
                    None => Response::new_err(request.id, ErrorCode::MethodNotFound as i32, request.method),
                };
                connection.sender.send(response.into())?;
            }
            Message::Notification(notification) => server.notify(&notification.method, &notification.params),
            Message::Response(_) => {}
        }
        // An editor asks for completions just after it tells of a change, and a check would keep those waiting.
        if !message_is_coming(connection) {
            for parameters in server.diagnostics() {
                connection
                    .sender
                    .send(Notification::new("textDocument/publishDiagnostics".into(), parameters).into())?;
            }
        }
    }
    Ok(())
}

fn message_is_coming(connection: &Connection) -> bool {
    if connection.receiver.is_empty() {
        std::thread::sleep(std::time::Duration::from_millis(3));
    }
    !connection.receiver.is_empty()
}
