mod chunks;
mod starvation;
