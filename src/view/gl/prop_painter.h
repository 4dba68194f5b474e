/* Draws props and their shadows through GL. For each view, plan and then call the three steps in order. */
#pragma once

#include "view/gl/prop_light.h"
#include "view/gl/quad_painter.h"

/* A prop of which something is in view. */
typedef struct {
    const Prop *prop;
    PropLight *light;
    const Model *model;    /* NULL if only its shadow shows */
    PixelRect shadow_area; /* empty if its shadow does not show */
    double distance_m;
} VisibleProp;

typedef struct {
    GLuint program, depth_program, scar_program, prelit_program, floor_program;
    GLuint pattern, shadow_framebuffer;
    GLuint chosen; /* indices that are picked for each view */
    ModelStore store;
    PropLights lights;

    VisibleProp visible[PROP_MAX]; /* nearest first */
    int count;
    VisibleProp cover;     /* see Props */
    double nearest_m;      /* no model is closer */
    PixelRect shadow_area; /* around all of theirs */
    DepthRanges ground;    /* within that */
} PropPainter;

bool prop_painter_open(PropPainter *painter, Error *error);
void prop_painter_close(PropPainter *painter); /* a zeroed one is fine */
void prop_painter_forget(PropPainter *painter);

/* Widens the frustum's bounds to the props and their shadows. The props must last until they are drawn. */
void prop_painter_plan(PropPainter *painter, const Props *props, SceneState *state, const CaveLamps *lamps,
                       Frustum *frustum);

/* This leaves another framebuffer and viewport set. */
void prop_painter_update_maps(PropPainter *painter);
/* `frame` has the ground's depth, or none if that is known only to GL. */
void prop_painter_draw_shadows(PropPainter *painter, const Pass *pass, const QuadPainter *quads,
                               const Frame *frame);
void prop_painter_draw_models(const PropPainter *painter, const Pass *pass);
/* After the models, with their depth: the shadows of what is above a deck. */
void prop_painter_draw_deck_shadows(const PropPainter *painter, const Pass *pass, const QuadPainter *quads,
                                    const Deck *deck);
