#include "view/gl/model_store.h"

static const double FINEST_M = 0.002, LEVEL_STEP = 2;

static void release(Model *model) {
    mesh_free(&model->mesh);
    gl_array_free(&model->buffers);
}

static void upload(Model *model) {
    const Mesh *mesh = &model->mesh;
    const size_t stride = sizeof(MeshVertex);
    model->buffers = gl_array(mesh->indices, sizeof *mesh->indices * (size_t)mesh->index_count);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)stride * mesh->vertex_count, mesh->vertices, GL_STATIC_DRAW);
    gl_attribute(0, 3, GL_FLOAT, stride, offsetof(MeshVertex, position));
    gl_attribute(1, 3, GL_FLOAT, stride, offsetof(MeshVertex, normal));
    gl_attribute(2, 2, GL_FLOAT, stride, offsetof(MeshVertex, texture));
    gl_attribute(3, 3, GL_FLOAT, stride, offsetof(MeshVertex, along));
    gl_attribute(4, 1, GL_FLOAT, stride, offsetof(MeshVertex, girth));
    gl_attribute(5, 4, GL_UNSIGNED_BYTE, stride, offsetof(MeshVertex, material.r));
    gl_attribute(6, 4, GL_UNSIGNED_BYTE, stride, offsetof(MeshVertex, material.metal));
    glBindVertexArray(0);
}

const Model *model_store_get(ModelStore *store, const Shape *shape, double tolerance_m) {
    const int level = (int)fmax(0, log(tolerance_m / FINEST_M) / log(LEVEL_STEP));
    Model *place = store->models;
    for (Model *model = store->models; model < store->models + store->count; model++) {
        if (model->level == level && shape_equals(&model->shape, shape)) {
            model->used_at = ++store->clock;
            return model;
        }
        if (model->used_at < place->used_at) place = model;
    }
    if (store->count < MODEL_STORE_SIZE)
        place = &store->models[store->count++];
    else
        release(place);
    const double stray_m = FINEST_M * pow(LEVEL_STEP, level);
    *place = (Model){*shape, level, stray_m, model_build(shape, stray_m), .used_at = ++store->clock};
    upload(place);
    return place;
}

void model_store_clear(ModelStore *store) {
    while (store->count > 0) release(&store->models[--store->count]);
}
