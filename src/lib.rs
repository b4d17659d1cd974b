mod assets;
mod diagnostic;
mod scene;
mod syntax;
mod vm;
