#include "client/display.h"

#include <stdlib.h>
#include <string.h>

#include "math/scalar.h"
#include "os/memory.h"
#include "view/hud/hud.h"

#define MENU_TURN_RAD 0.24 /* puts the craft beside a menu, where there is no hall */
#define BLURRED_SHARE 0.1  /* of the ground, beyond which tiles matter more than a steady frame */
#define STALE_SUN_RAD 0.001

Window *display_open_window(DisplayOptions options, Error *error) {
    return window_open("Moonhaul", options.width, options.height, options.scaled, error);
}

Display *display_open(Play *play, Window *window, DisplayOptions options, Error *error) {
    Display *display = NEW(Display, 1);
    play->display = display;
    play->game_closing = display_forget_game;
    display->isa = options.isa;
    display->window = window;
    display->canvas = canvas_create(error);
    if (display->canvas) display->scene = scene_create(error);
    if (!display->scene) {
        display_close(display, play);
        return NULL;
    }
    display->pool = pool_create(options.threads);
    display->vsync = play->settings.vsync;
    window_set_vsync(display->window, display->vsync);
    return display;
}

void display_forget_game(Display *display) {
    if (display->renderer) renderer_destroy(display->renderer);
    display->renderer = NULL;
    display->ready_sun = (Vec3){0};
    cockpit_destroy(&display->cockpit);
    cabin_view_destroy(&display->cabin);
    scene_reset(display->scene);
}

void display_close(Display *display, Play *play) {
    if (display->scene) {
        display_forget_game(display);
        screens_forget_game(&play->screens);
        picture_destroy(&display->picture);
        picture_destroy(&display->rock);
        picture_destroy(&display->floor);
        scene_destroy(display->scene);
        pool_destroy(display->pool);
    }
    if (display->sound) sound_destroy(display->sound);
    canvas_destroy(display->canvas);
    memory_free_aligned(display->frame.pixels);
    memory_free_aligned(display->frame.depth_m);
    free(display->enlarged);
    free(display);
    play->game_closing = NULL;
}

void display_lap(Display *display, FrameStage stage) {
    if (display->times.exact) glFinish();
    frame_times_lap(&display->times, stage, frame_clocks_now());
}

static void resize_frame(Display *display, PixelRect viewport, double divisor) {
    Frame *frame = &display->frame;
    const double least = (double)max_int(viewport.width, viewport.height) / FRAME_MAX_SIDE;
    const int width = (int)ceil(viewport.width / fmax(divisor, least)),
              height = (int)ceil(viewport.height / fmax(divisor, least));
    if (width == frame->width && height == frame->height) return;
    memory_free_aligned(frame->pixels);
    memory_free_aligned(frame->depth_m);
    free(display->enlarged);
    display->enlarged = NULL;
    const size_t count = (size_t)width * (size_t)height;
    *frame = (Frame){width, height, memory_aligned(count * sizeof(uint32_t)),
                     memory_aligned(count * sizeof(float))};
}

/* Repeating pixels here is several times faster than having software GL scale them. */
static void present_repeated(Display *display, PixelRect viewport, int factor) {
    const Frame *frame = &display->frame;
    const size_t width = (size_t)viewport.width;
    if (!display->enlarged)
        display->enlarged =
            NEW(uint32_t, (size_t)frame->width * (size_t)frame->height * RESOLUTION_MOST * RESOLUTION_MOST);
    for (int y = 0; y < viewport.height; y++) {
        uint32_t *row = display->enlarged + (size_t)y * width;
        if (y % factor) {
            memcpy(row, row - width, width * sizeof *row);
            continue;
        }
        const uint32_t *from = frame->pixels + y / factor * frame->width;
        for (int start = 0; start < factor; start++)
            for (int x = start, i = 0; x < viewport.width; x += factor) row[x] = from[i++];
    }
    picture_upload(&display->picture, viewport.width, viewport.height, display->enlarged);
}

/* Rock takes the place of the cast, and so counts as that for the choice of resolution. */
static void add_rock(Display *display) {
    const Frame *frame = &display->frame;
    if (scene_cave_sight(display->scene)->sealed)
        picture_resize(&display->rock, frame->width, frame->height);
    else
        picture_upload(&display->rock, frame->width, frame->height, frame->pixels);
    scene_draw_rock(display->scene, frame, display->exposure, &display->rock);
    if (window_is_software(display->window)) glFinish();
}

static void present(Display *display, PixelRect viewport, int window_height, bool blocky) {
    const Frame *frame = &display->frame;
    const int factor = (viewport.width + frame->width - 1) / frame->width;
    const Picture *shown = scene_cave_sight(display->scene)->shows ? &display->rock : &display->picture;
    if (blocky && factor > 1 && factor <= RESOLUTION_MOST && frame->height * factor >= viewport.height) {
        if (shown == &display->rock) picture_download(shown, frame->pixels);
        present_repeated(display, viewport, factor);
        shown = &display->picture;
    } else if (shown == &display->picture) {
        picture_upload(&display->picture, frame->width, frame->height, frame->pixels);
    }
    canvas_begin(display->canvas, viewport.width, window_height);
    const double scale = canvas_scale(display->canvas);
    canvas_show(display->canvas, shown, (Rect){0, 0, viewport.width / scale, viewport.height / scale});
    canvas_end(display->canvas);
}

static CameraController *camera_in_use(Play *play) {
    return screens_has(&play->screens, SCREEN_TITLE) ? &play->screens.title_camera : &play->camera;
}

/* Beside the menu, and above the card at the foot of its pane. */
static void aim_ride(Ride *ride, const Play *play) {
    const Rect pane = menu_pane(&(Menu){.bounds = play->bounds}), view = play_view_area(play);
    ride->wider = view.width / CANVAS_WIDTH - 1;
    ride->right = (rect_centre(pane).x - rect_centre(view).x) / (view.width / 2);
    ride->down = (pane.y + 0.42 * pane.height - rect_centre(view).y) / (view.width / 2);
}

static View take_view(Display *display, Play *play, double elapsed_s) {
    const Settings *settings = &play->settings;
    const bool still = play_is_still(play), title = screens_has(&play->screens, SCREEN_TITLE);
    play->snapshot->showcase = play->screens.showcase;
    scene_update(display->scene, play->snapshot, still ? 0 : elapsed_s);
    scene_show_shapes(display->scene, play->debug == DEBUG_SHAPES);
    play->camera.clear = hud_clear_area(play_view_area(play), play_footer(play));
    CameraController *camera = camera_in_use(play);
    aim_ride(&camera->ride, play);
    View view = scene_view(display->scene, camera, elapsed_s);
    const Career *career = play_vehicle(play)->career;
    const bool beside_menu = title || screens_has(&play->screens, SCREEN_DEPOT);
    if (beside_menu && !(career && career->lift_depth_m > 0)) {
        const Quat turn = quat_from_rotation(vec3_scale(vec3_unit(view.camera.eye), MENU_TURN_RAD));
        view.camera.forward = quat_rotate(turn, view.camera.forward);
        view.camera.right = quat_rotate(turn, view.camera.right);
        view.camera.up = quat_rotate(turn, view.camera.up);
    }
    if (still) view.velocity = (Vec3){0};
    view.shading = play->debug == DEBUG_NORMALS ? SHADING_NORMALS : SHADING_LIT;
    view.tile_borders = play->debug == DEBUG_TILES;
    view.fog = settings->fog;
    view.blocky = !settings->interpolation;
    view.short_distance = !settings->long_distance;
    return view;
}

/* From inside a cave the cast gives only the sky, and that only if an opening is in view. */
static void cast_sky(Display *display, const CaveSight *cave) {
    display->cast = display->view;
    display->cast.camera.eye = cave->sky_eye;
    display->cast.lamp = (Lamp){0};
    display->cast.exposure = display->exposure = cave->exposure;
    display->frame.depth_rect = (PixelRect){0};
    display->complete = cave->sealed || (display->filming ? renderer_finish : renderer_draw)(
                                            display->renderer, &display->cast, &display->frame)
                                            .complete;
}

/* From inside the depot the ground is cast, unseen, only until it is ready for the ride up. */
static void cast_ground(Display *display, Play *play) {
    const Vec3 sun = display->view.ephemeris.sun;
    const bool indoors = scene_is_indoors(display->scene);
    display->cast = display->view;
    if (indoors) display->cast.camera = camera_in_use(play)->ride.outside;
    display->complete = indoors && vec3_distance(sun, display->ready_sun) < STALE_SUN_RAD;
    if (display->complete) return;
    const FrameReport report = (display->filming ? renderer_finish : renderer_draw)(
        display->renderer, &display->cast, &display->frame);
    display->complete = report.complete;
    display->exposure = report.exposure;
    display->blurred_share = 1 - report.sharp_share;
    display->ready_sun = report.complete ? sun : (Vec3){0};
}

/* The landing camera cannot cast a cave's floor. Its tube is redrawn at every third frame. */
static void draw_floor(Display *display, const Play *play) {
    enum { SIDE = 192, TURNS = 3 };
    const FlightData *data = &display->flight_data;
    const bool wanted = display->shown || play_is_still(play) || display->filming;
    if (!data->underground || !wanted) {
        picture_destroy(&display->floor);
        return;
    }
    if (display->floor.texture && !play_is_still(play) && !display->filming && ++display->floor_turn % TURNS)
        return;
    const Camera camera = camera_screen_camera(data);
    picture_resize(&display->floor, SIDE, SIDE);
    if (!cave_view_draw_aside(scene_caves(display->scene), &camera, &display->floor))
        picture_destroy(&display->floor);
}

static void draw_world(Display *display, Play *play, int width, int height, double elapsed_s) {
    const Settings *settings = &play->settings;
    const PixelRect viewport = {0, 0, width,
                                clamp_int((int)lround(play_view_area(play).height * play->scale), 1, height)};
    const bool automatic = settings->automatic_resolution && !play_is_still(play);
    resize_frame(display, viewport,
                 settings->pixel_doubling ? 2
                 : automatic              ? resolution_divisor(&display->resolution)
                                          : 1);
    display->view = take_view(display, play, elapsed_s);
    display->frame.adaptation = &display->adaptation;
    cave_view_stream(scene_caves(display->scene), display->pool, display->filming || display->patient);
    display->frame.depth_rect = scene_plan(display->scene, &display->view, &display->frame);
    display_lap(display, STAGE_SIMULATE);
    const CaveSight *cave = scene_cave_sight(display->scene);
    if (cave->inside)
        cast_sky(display, cave);
    else
        cast_ground(display, play);
    display->complete &= !cave->loading;
    if (cave->shows) add_rock(display);
    display_lap(display, STAGE_CAST);
    if (!scene_is_indoors(display->scene))
        present(display, viewport, height, settings->pixel_doubling || window_is_software(display->window));
    display_lap(display, STAGE_PRESENT);
    scene_draw(display->scene, &display->frame, display->exposure,
               (PixelRect){0, height - viewport.height, width, viewport.height});
    draw_floor(display, play);
    display_lap(display, STAGE_MODELS);
}

bool display_draw(Display *display, Play *play, int width, int height, double elapsed_s, Error *error) {
    const Terrain *terrain = play_vehicle(play)->world->terrain;
    if (!display->renderer) display->renderer = renderer_create(terrain, display->pool, display->isa, error);
    if (!display->renderer) return false;
    pool_yield_background(display->pool,
                          !display->filming && !display->patient && display->blurred_share < BLURRED_SHARE);
    play_resize(play, width, height);
    flight_data_take(&display->flight_data, play->snapshot, play->clock_s);
    draw_world(display, play, width, height, elapsed_s);
    if (!overlay_draw_cabin(display, play, width, height, error)) return false;
    canvas_begin(display->canvas, width, height);
    if (!display->bare) overlay_draw(display, play);
    canvas_end(display->canvas);
    display_lap(display, STAGE_HUD);
    return true;
}

void display_swap(Display *display) {
    window_swap(display->window);
    display_lap(display, STAGE_SWAP);
    pool_yield_background(display->pool, false);
}
