//! `escena lsp`: the language server, on standard input and output.
//!
//! Two servers are told of every text. One checks them on a thread of its own, so that a completion never waits for a check.

use std::error::Error;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};

use escena_author::{App, Done, Stop};
use escena_ide::Server;
use escena_lang::syntax::with_deep_stack;
use lsp_server::{Connection, ErrorCode, Message, Notification, Response};

use crate::words::DesktopMessage;

/// The requests whose edits are checked before they are offered.
const SLOW: [&str; 2] = ["textDocument/codeAction", "textDocument/rename"];

/// Serves until the editor says to stop. With `keeps_language` the editor's own is not heeded.
pub fn serve(app: &App, keeps_language: bool) -> Done {
    let (connection, threads) = Connection::stdio();
    let outcome = converse(&connection, app, keeps_language);
    drop(connection);
    let outcome = outcome.and_then(|()| Ok(threads.join()?));
    outcome.map_err(|error| {
        Stop::Fault(app.error(Path::new(""), DesktopMessage::EditorIsLost { cause: error.to_string() }, None))
    })
}

fn converse(connection: &Connection, app: &App, keeps_language: bool) -> Result<(), Box<dyn Error>> {
    let (id, parameters) = connection.initialize_start()?;
    let mut server = Server::new(app.clone());
    connection.initialize_finish(id, server.initialize(&parameters, keeps_language))?;

    let (checker, queue) = mpsc::channel();
    let (locale, sender) = (app.locale.clone(), connection.sender.clone());
    std::thread::spawn(move || {
        let mut server = Server::new(crate::disk::app(&locale));
        server.initialize(&parameters, keeps_language);
        with_deep_stack(|| check(server, &queue, |message| _ = sender.send(message)));
    });
    for message in &connection.receiver {
        match &message {
            Message::Request(request) if connection.handle_shutdown(request)? => break,
            Message::Request(request) if SLOW.contains(&&*request.method) => checker.send(message)?,
            Message::Request(_) => {
                response_to(&mut server, message).into_iter().try_for_each(|own| connection.sender.send(own))?
            }
            _ => {
                checker.send(message.clone())?;
                response_to(&mut server, message);
            }
        }
    }
    Ok(())
}

/// Takes all the messages that are waiting and then checks the texts, so that a burst of typing is checked once.
fn check(mut server: Server, queue: &Receiver<Message>, send: impl Fn(Message)) {
    while let Ok(first) = queue.recv() {
        std::iter::once(first)
            .chain(queue.try_iter())
            .filter_map(|message| response_to(&mut server, message))
            .for_each(&send);
        for parameters in server.diagnostics() {
            send(Notification::new("textDocument/publishDiagnostics".into(), parameters).into());
        }
    }
}

/// Gives the server a message. Only a request has a response.
fn response_to(server: &mut Server, message: Message) -> Option<Message> {
    if let Message::Notification(notification) = &message {
        server.notify(&notification.method, &notification.params);
    }
    let Message::Request(request) = message else { return None };
    let response = match server.answer(&request.method, &request.params) {
        Some(Ok(result)) => Response::new_ok(request.id, result),
        Some(Err(reason)) => Response::new_err(request.id, ErrorCode::RequestFailed as i32, reason),
        None => Response::new_err(request.id, ErrorCode::MethodNotFound as i32, request.method),
    };
    Some(response.into())
}
