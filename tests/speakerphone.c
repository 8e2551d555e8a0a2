/* An ALSA device that has only the rates and channels that its configuration gives it, as raw USB
 * hardware does. What it plays is heard by the last channel of its microphone. It plays at 48 kHz,
 * whichever rate it has agreed to. */
#include <alsa/asoundlib.h>
#include <alsa/pcm_external.h>
#include <sys/timerfd.h>

#define AIR_RATE 48000
#define AIR (8 * AIR_RATE)
#define TRAVEL 480

static struct { long when; short sample; } air[AIR];

typedef struct {
    snd_pcm_ioplug_t io;
    long began, moved;
} Device;

static long now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * AIR_RATE + t.tv_nsec * AIR_RATE / 1000000000;
}

static int plays(snd_pcm_ioplug_t *io) { return io->stream == SND_PCM_STREAM_PLAYBACK; }

static long position(snd_pcm_ioplug_t *io) {
    Device *d = io->private_data;
    long passed = d->began ? now() - d->began : 0;
    return plays(io) ? passed : passed * io->rate / AIR_RATE;
}

static long available(snd_pcm_ioplug_t *io) {
    Device *d = io->private_data;
    return position(io) - d->moved + (plays(io) ? io->buffer_size : 0);
}

static int prepare(snd_pcm_ioplug_t *io) {
    Device *d = io->private_data;
    return d->began = d->moved = 0;
}

static int start(snd_pcm_ioplug_t *io) {
    ((Device *)io->private_data)->began = now();
    return 0;
}

static int stop(snd_pcm_ioplug_t *io) { return 0; }

static snd_pcm_sframes_t pointer(snd_pcm_ioplug_t *io) {
    return available(io) > (long)io->buffer_size ? -EPIPE : position(io);
}

static snd_pcm_sframes_t transfer(snd_pcm_ioplug_t *io, const snd_pcm_channel_area_t *areas,
                                  snd_pcm_uframes_t offset, snd_pcm_uframes_t count) {
    Device *d = io->private_data;
    short *frame = (short *)areas->addr + offset * io->channels;
    for (long n = d->moved; n < d->moved + count; n++, frame += io->channels) {
        long when = plays(io) ? d->began + n + TRAVEL : d->began + n * AIR_RATE / io->rate;
        if (plays(io)) {
            air[when % AIR].when = when;
            air[when % AIR].sample = frame[0];
        } else {
            memset(frame, 0, io->channels * sizeof *frame);
            frame[io->channels - 1] = air[when % AIR].when == when ? air[when % AIR].sample : 0;
        }
    }
    d->moved += count;
    return count;
}

static int events(snd_pcm_ioplug_t *io, struct pollfd *fds, unsigned count, unsigned short *got) {
    long ticks, ready = available(io);
    if (read(io->poll_fd, &ticks, sizeof ticks) < 0 && errno != EAGAIN) return -errno;
    *got = ready < (long)io->period_size ? 0 : plays(io) ? POLLOUT : POLLIN;
    return 0;
}

static int finish(snd_pcm_ioplug_t *io) { return close(io->poll_fd); }

static const snd_pcm_ioplug_callback_t callbacks = {
    .prepare = prepare, .start = start, .stop = stop, .pointer = pointer,
    .transfer = transfer, .poll_revents = events, .close = finish,
};

static long setting(snd_config_t *conf, const char *name) {
    snd_config_t *node;
    long value = 0;
    if (!snd_config_search(conf, name, &node)) snd_config_get_integer(node, &value);
    return value;
}

SND_PCM_PLUGIN_DEFINE_FUNC(speakerphone) {
    unsigned access = SND_PCM_ACCESS_RW_INTERLEAVED, format = SND_PCM_FORMAT_S16;
    unsigned rates[] = {setting(conf, "rate"), setting(conf, "other_rate")};
    unsigned channels = setting(conf, "channels");
    struct itimerspec often = {{0, 2000000}, {0, 2000000}};
    Device *d = calloc(1, sizeof *d);
    d->io = (snd_pcm_ioplug_t){
        .version = SND_PCM_IOPLUG_VERSION, .name = "speakerphone", .callback = &callbacks,
        .flags = SND_PCM_IOPLUG_FLAG_BOUNDARY_WA, .private_data = d, .poll_events = POLLIN,
        .poll_fd = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK),
    };
    timerfd_settime(d->io.poll_fd, 0, &often, NULL);
    int failure = snd_pcm_ioplug_create(&d->io, name, stream, mode);
    if (failure) return failure;
    snd_pcm_ioplug_set_param_list(&d->io, SND_PCM_IOPLUG_HW_ACCESS, 1, &access);
    snd_pcm_ioplug_set_param_list(&d->io, SND_PCM_IOPLUG_HW_FORMAT, 1, &format);
    snd_pcm_ioplug_set_param_list(&d->io, SND_PCM_IOPLUG_HW_CHANNELS, 1, &channels);
    snd_pcm_ioplug_set_param_list(&d->io, SND_PCM_IOPLUG_HW_RATE, rates[1] ? 2 : 1, rates);
    snd_pcm_ioplug_set_param_minmax(&d->io, SND_PCM_IOPLUG_HW_PERIOD_BYTES, 64, 1 << 18);
    snd_pcm_ioplug_set_param_minmax(&d->io, SND_PCM_IOPLUG_HW_PERIODS, 2, 64);
    *pcmp = d->io.pcm;
    return 0;
}

SND_PCM_PLUGIN_SYMBOL(speakerphone);
