mod chunks;
mod shortcuts;
mod starvation;
