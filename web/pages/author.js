// The page on which an author plays a scene while editing it.
/* global say, showNotice, followServer */

window.escenaOptions = { ...window.escenaOptions, author: true };
followServer({
  onFacts: () => showNotice(""),
  onLoss() {
    const text = say("escena has stopped, so saves do not show here.", "escena se ha detenido, así que aquí no se ve lo que guardas.");
    showNotice(text, { isTrouble: true });
  },
});
