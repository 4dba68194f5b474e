/* Meshes on the GL side, built when a shape is first wanted at some level of detail and kept while in use. */
#pragma once

#include "view/gl/gl.h"
#include "view/models/model.h"

enum { MODEL_STORE_SIZE = 512 };

typedef struct {
    Shape shape;
    int level;
    double tolerance_m; /* the most that the mesh strays from the shape */
    Mesh mesh;
    VertexArray buffers;
    uint64_t used_at;
} Model;

typedef struct {
    Model models[MODEL_STORE_SIZE];
    int count;
    uint64_t clock;
} ModelStore;

/* The coarsest mesh that strays by no more than `tolerance_m`. It stays until MODEL_STORE_SIZE others have
 * been asked for. */
const Model *model_store_get(ModelStore *store, const Shape *shape, double tolerance_m);
void model_store_clear(ModelStore *store);
