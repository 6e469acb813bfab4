//! A back end for `kira` that speaks to PulseAudio or PipeWire, with no C library.
#![expect(clippy::doc_markdown, reason = "those are names, and not code")]

use kira::backend::{Backend, Renderer};
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, ClientError, PlaybackStream};

use crate::sound::RATE;

/// The bytes in a sixteenth of a second, which is how far sound may trail the picture.
const LATENCY: u32 = RATE / 16 * 8;

pub struct Pulse {
    client: Client,
    stream: Option<PlaybackStream>,
}

impl Backend for Pulse {
    type Settings = ();
    type Error = ClientError;

    fn setup((): (), _: usize) -> Result<(Self, u32), ClientError> {
        Ok((Self { client: Client::from_env(c"Skedaddle")?, stream: None }, RATE))
    }

    fn start(&mut self, mut renderer: Renderer) -> Result<(), ClientError> {
        let params = PlaybackStreamParams {
            sample_spec: SampleSpec {
                format: SampleFormat::Float32Le,
                channels: 2,
                sample_rate: RATE,
            },
            channel_map: ChannelMap::stereo(),
            buffer_attr: BufferAttr { target_length: LATENCY, ..Default::default() },
            flags: StreamFlags { adjust_latency: true, ..Default::default() },
            ..Default::default()
        };
        let mut samples = Vec::new();
        let fill = move |bytes: &mut [u8]| {
            samples.resize(bytes.len() / 8 * 2, 0.0);
            renderer.on_start_processing();
            renderer.process(&mut samples, 2);
            for (place, sample) in bytes.chunks_exact_mut(4).zip(&samples) {
                place.copy_from_slice(&sample.to_le_bytes());
            }
            samples.len() * 4
        };
        let stream = self.client.create_playback_stream(params, fill.as_playback_source());
        self.stream = Some(bevy::tasks::block_on(stream)?);
        Ok(())
    }
}
