mod chunks;
mod shortcuts;
