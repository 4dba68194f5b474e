#include "base/json.h"

#include <math.h>

void json_print_line(cJSON *object, FILE *stream) {
    char *text = cJSON_PrintUnformatted(object);
    if (text) fprintf(stream, "%s\n", text);
    cJSON_free(text);
    cJSON_Delete(object);
}

void json_add_rounded(cJSON *object, const char *name, double value, int decimals) {
    const double unit = pow(10, decimals);
    cJSON_AddNumberToObject(object, name, round(value * unit) / unit + 0.0); /* adding 0 turns -0 into 0 */
}
